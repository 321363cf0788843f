import type { CommitPolicy } from '../../../lab/commits/state';

/** What a worker can do with the record in its hand. */
export interface Steps {
  /** Decodes the record and calls the provider. It throws if either fails. */
  send: (options?: { idempotencyKey: string }) => Promise<void>;
  commit: () => Promise<void>;
  /** Waits a moment, and keeps up the heartbeat. */
  backOff: () => Promise<void>;
  /** Writes the record to the dead-letter topic. */
  park: (reason: unknown) => Promise<void>;
  /** Given by the producer, and the same however often the mail is read or replayed. */
  mailId: string;
}

const ignore = (): void => undefined;

export const POLICY_HANDLERS: Record<CommitPolicy, (steps: Steps) => Promise<void>> = {
  async 'always-commit'({ send, commit }) {
    // #region always-commit
    await send().catch(ignore);
    await commit();
    // #endregion
  },
  async 'at-most-once'({ send, commit }) {
    // #region at-most-once
    await commit();
    await send().catch(ignore);
    // #endregion
  },
  async 'at-least-once'({ send, commit, backOff }) {
    // #region at-least-once
    for (;;) {
      try {
        await send();
        break;
      } catch {
        await backOff();
      }
    }
    await commit();
    // #endregion
  },
  async 'dead-letters'({ send, commit, backOff, park, mailId }) {
    // #region dead-letters
    for (let attempt = 1; attempt <= 3; attempt += 1) {
      try {
        await send({ idempotencyKey: mailId });
        break;
      } catch (error) {
        await (attempt < 3 ? backOff() : park(error));
      }
    }
    await commit();
    // #endregion
  },
};
