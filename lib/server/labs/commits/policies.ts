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

async function alwaysCommit({ send, commit }: Steps): Promise<void> {
  // #region always-commit
  await send().catch(ignore);
  await commit();
  // #endregion
}

async function atMostOnce({ send, commit }: Steps): Promise<void> {
  // #region at-most-once
  await commit();
  await send().catch(ignore);
  // #endregion
}

async function atLeastOnce({ send, commit, backOff }: Steps): Promise<void> {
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
}

async function deadLetters({ send, commit, backOff, park, mailId }: Steps): Promise<void> {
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
}

export const POLICY_HANDLERS: Record<CommitPolicy, (steps: Steps) => Promise<void>> = {
  'always-commit': alwaysCommit,
  'at-most-once': atMostOnce,
  'at-least-once': atLeastOnce,
  'dead-letters': deadLetters,
};
