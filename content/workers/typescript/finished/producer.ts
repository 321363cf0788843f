import { randomUUID } from 'node:crypto';
import type { Message, Producer } from 'kafkajs';
import { connectProducer } from './kafka.js';
import { isId, isObject } from './mail.js';
import type { Kind, Settings } from './settings.js';

/** A request stays well under a broker's default limit of 1 MiB. */
const BYTES_PER_REQUEST = 256 * 1_024;
/** What a record takes besides its value, at a generous guess. */
const RECORD_BYTES = 128;

type Fields = Record<string, unknown>;

/** Puts mail in the lane for its kind. Use it in the services that ask for mail. */
export class Mailer {
  private constructor(
    private readonly settings: Settings,
    private readonly producers: Record<Kind, Producer>,
  ) {}

  /** Each kind has a producer of its own, so that urgent mail never waits behind a campaign. */
  static async connect(settings: Settings): Promise<Mailer> {
    const [urgent, bulk] = [await connectProducer(settings), await connectProducer(settings)];
    return new Mailer(settings, { urgent, bulk });
  }

  /** Resolves once the broker has the mail. Give it an `id` if you may ask for it twice. */
  send(kind: Kind, mail: Fields): Promise<void> {
    return this.sendAll(kind, [mail]);
  }

  /** Queues a campaign in batches. If one mail is wrong, it queues none. */
  async sendAll(kind: Kind, mails: Fields[]): Promise<void> {
    const records = mails.map((mail, index) => this.recordOf(kind, mail, `Mail ${index + 1}`));
    let [messages, bytes] = [[] as Message[], 0];
    for (const [index, record] of records.entries()) {
      messages.push(record);
      bytes += Buffer.byteLength(record.value) + RECORD_BYTES;
      if (bytes < BYTES_PER_REQUEST && index < records.length - 1) continue;
      await this.producers[kind].send({ topic: this.settings[kind].topic, messages });
      [messages, bytes] = [[], 0];
    }
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.producers).map((producer) => producer.disconnect()));
  }

  private recordOf(kind: Kind, mail: Fields, name: string): { key: string | null; value: string } {
    const { ordering, keyField } = this.settings;
    if (!isObject(mail)) throw new Error(`${name} is not a JSON object.`);
    const id = mail.id ?? randomUUID();
    if (!isId(id)) throw new Error(`${name} needs an id of printable ASCII text, without spaces.`);
    const value = JSON.stringify({ ...mail, id, kind });
    if (ordering !== 'per-key') return { key: ordering === 'total' ? 'all' : null, value };
    const key = mail[keyField];
    if (typeof key !== 'string' && !Number.isSafeInteger(key))
      throw new Error(`${name} needs text or a whole number in ${JSON.stringify(keyField)}.`);
    return { key: String(key), value };
  }
}
