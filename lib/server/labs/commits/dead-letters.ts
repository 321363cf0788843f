import type { ParkedMail } from '../../../lab/commits/state';
import { read, type Queue } from '../../../lab/queue';
import type { Scope } from '../../runs/scope';

const SHOWN_CHARS = 200;

export const keyOf = (mail: number): string => `mail-${mail + 1}`;

/** Reads the dead-letter topic, so that "parked" means that the record is really there. */
export class DeadLetters {
  /** Not yet replayed. */
  readonly parked = new Map<number, ParkedMail>();
  recordsRead = 0;

  async follow(scope: Scope, { topic, groupId }: Queue, mailCount: () => number): Promise<void> {
    const { consumer } = await scope.member({ groupId });
    await read(consumer, [topic], ({ message }) => {
      this.recordsRead += 1;
      const mail = Number(/^mail-(\d+)$/.exec(String(message.key))?.[1]) - 1;
      if (mail >= 0 && mail < mailCount()) {
        const reason = String(message.headers?.reason).slice(0, SHOWN_CHARS);
        this.parked.set(mail, { mail, value: String(message.value).slice(0, SHOWN_CHARS), reason });
      }
      return Promise.resolve();
    });
  }
}
