import type { ParkedMail } from '../../../lab/commits/state';
import { read, type Delivery, type Lane } from '../../../lab/lane';
import type { Mail } from '../../mail/mail';
import type { Scope } from '../../kafka/scope';

const SHOWN_CHARS = 200;

export const keyOf = ({ sequence }: Mail): string => `mail-${sequence + 1}`;

/** Reads the dead-letter topic, so that "parked" means that the record is really there. */
export class DeadLetters {
  /** The whole record of each mail that is not yet replayed. */
  readonly parked = new Map<number, Delivery['message']>();
  recordsRead = 0;

  async follow(scope: Scope, { topic, groupId }: Lane, mailCount: () => number): Promise<void> {
    const send = ({ message }: Delivery): Promise<void> => {
      this.recordsRead += 1;
      const mail = Number(/^mail-(\d+)$/.exec(String(message.key))?.[1]) - 1;
      if (mail >= 0 && mail < mailCount()) this.parked.set(mail, message);
      return Promise.resolve();
    };
    const { consumer } = await scope.member({ groupId });
    await read(consumer, [topic], { send, onFailure: scope.fail });
  }

  sample(): ParkedMail[] {
    return [...this.parked].map(([mail, { value, headers }]) => ({
      mail,
      value: String(value).slice(0, SHOWN_CHARS),
      reason: String(headers?.reason).slice(0, SHOWN_CHARS),
    }));
  }
}
