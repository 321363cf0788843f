import { range } from 'd3-array';
import { byKind, CLIENT_IDS, type ByKind, type Kind } from '../../lab/kind';
import type { TopicPosition } from '../kafka/inspector';
import { kafkajs } from '../kafka/patches';
import type { PlacingProducer } from '../kafka/placing-producer';
import { Ledger, type MailEntry } from '../mail/ledger';
import { nowMs } from '../meter/clock';
import type { Call } from './provider-desk';
import type { Timeline } from './timeline';

export const PARTITIONS = [0, 1];

/** Why a record can never be sent. */
export type Flaw = 'not-json' | 'tombstone' | 'rejected' | 'unreachable';

export interface NewMail {
  kind: Kind;
  partition: number;
  /** A new recipient unless one is given. */
  to?: string;
  flaw?: Flaw;
  /** A canary only shows that a partition is being read, so the provider always takes it at once. */
  isCanary?: boolean;
}

/** A mail of a check, with all that is known of it. */
export interface CheckedMail extends NewMail, TopicPosition {
  id: string;
  to: string;
  value: string | null;
  entry: MailEntry;
  /** Infinity, like the offset, until the broker has stored it. */
  storedAtMs: number;
  calls: Call[];
  sentAtMs: number | null;
  parkedAtMs: number | null;
  /** When the worker was first seen to have written it to Kafka again, to try it later. */
  requeuedAtMs: number | null;
  /** When every group that commits its partition was first seen to have passed it. */
  committedAtMs: number | null;
}

const SUBJECTS = { urgent: 'Reset your password', bulk: 'This week’s news' };

export const isSettled = (mail: CheckedMail): boolean =>
  (mail.sentAtMs ?? mail.parkedAtMs) !== null;

export const wasRefused = ({ calls }: CheckedMail): boolean =>
  calls.some(({ answer }) => answer && answer.status !== 200);

/** One mail for each partition of these lanes. */
export function oneEach(kinds: readonly Kind[], more?: Partial<NewMail>): NewMail[] {
  return kinds.flatMap((kind) => PARTITIONS.map((partition) => ({ kind, partition, ...more })));
}

export function spread(kind: Kind, count: number): NewMail[] {
  return range(count).map((index) => ({ kind, partition: index % PARTITIONS.length }));
}

/** Writes a check's mail, and opens each in the engine's ledger. */
export class Mailroom {
  readonly ledger = new Ledger();
  readonly mails: CheckedMail[] = [];
  private readonly partitioner = kafkajs.Partitioners.DefaultPartitioner();
  private recipientCount = 0;

  constructor(
    private readonly producer: PlacingProducer,
    private readonly topics: ByKind<string>,
    private readonly timeline: Timeline,
  ) {}

  get waitingCounts(): ByKind<number> {
    return byKind((kind) => {
      const { stored, sent, discarded } = this.ledger.counts[kind];
      // A quick worker can send a mail before the broker's answer has reached the checker.
      return Math.max(0, stored - sent - discarded);
    });
  }

  withId(id: unknown): CheckedMail | undefined {
    const mail = this.mails[Number(/^mail-(\d+)$/.exec(String(id))?.[1]) - 1];
    return mail?.id === id ? mail : undefined;
  }

  /** A new address that Kafka's usual hash puts in this partition. */
  recipientIn(partition: number): string {
    const partitionMetadata = PARTITIONS.map((partitionId) => ({ partitionId })) as never;
    for (;;) {
      const key = `reader-${++this.recipientCount}@example.com`;
      const message = { key, value: null };
      if (this.partitioner({ topic: '', partitionMetadata, message }) === partition) return key;
    }
  }

  /** The mails are known at once, so that a call for one can be recognised before `stored` resolves. */
  open(plans: NewMail[]): { mails: CheckedMail[]; stored: Promise<void> } {
    const mails = plans.map((plan) => this.create(plan));
    return { mails, stored: this.store(mails) };
  }

  async write(plans: NewMail[]): Promise<CheckedMail[]> {
    const { mails, stored } = this.open(plans);
    await stored;
    return mails;
  }

  noteParked(mail: CheckedMail): void {
    if (!isSettled(mail))
      this.ledger.record({ sequence: mail.entry.sequence, outcome: 'discarded', atMs: nowMs() });
    mail.parkedAtMs ??= this.timeline.elapsedMs;
  }

  private create(plan: NewMail): CheckedMail {
    const { kind, partition, flaw, to = this.recipientIn(partition) } = plan;
    const sequence = this.ledger.nextSequence;
    const id = `mail-${sequence + 1}`;
    const json = JSON.stringify({ id, kind, to, subject: SUBJECTS[kind] });
    const mail: CheckedMail = {
      ...plan,
      id,
      to,
      value: flaw === 'tombstone' ? null : flaw === 'not-json' ? json.slice(0, 30) : json,
      entry: this.ledger.open({ sequence, clientId: CLIENT_IDS[kind], createdAtMs: nowMs() }, kind),
      topic: this.topics[kind],
      offset: Infinity,
      storedAtMs: Infinity,
      calls: [],
      sentAtMs: null,
      parkedAtMs: null,
      requeuedAtMs: null,
      committedAtMs: null,
    };
    this.mails.push(mail);
    return mail;
  }

  private async store(mails: CheckedMail[]): Promise<void> {
    const positions = await this.producer.send(
      mails.map(({ topic, to, value }) => ({ topic, key: to, value })),
    );
    for (const [index, mail] of mails.entries()) {
      const position = positions[index];
      if (!position) continue;
      mail.offset = position.offset;
      mail.storedAtMs = Math.min(this.timeline.elapsedMs, mail.calls[0]?.atMs ?? Infinity);
      this.ledger.noteStored(mail.entry, position);
    }
  }
}
