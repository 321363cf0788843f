import { BACKOFF_MS, type RetryPolicy } from '../../../lab/retries/state';

/** What a worker can do with the record in its hand. */
export interface Steps {
  /** Calls the provider, and resolves with whether it accepted the mail. */
  trySend: () => Promise<boolean>;
  /** Keeps up the heartbeat meanwhile. */
  waitUntil: (atMs: number) => Promise<void>;
  /** Copies the record there, with the time in a header, and waits until that is stored. */
  writeToRetryTopic: (headers: { dueAtMs: number }) => Promise<void>;
  /** From the record's header. A record of the lane itself has none, and is due at once. */
  dueAtMs: number;
}

export const RETRY_HANDLERS: Record<RetryPolicy, (steps: Steps) => Promise<void>> = {
  async 'in-place'({ trySend, waitUntil }) {
    // #region in-place
    while (!(await trySend())) {
      await waitUntil(Date.now() + BACKOFF_MS);
    }
    // #endregion
  },
  async 'retry-topic'({ trySend, waitUntil, writeToRetryTopic, dueAtMs }) {
    // #region retry-topic
    // Only a record of the retry topic has a time to wait for.
    await waitUntil(dueAtMs);
    if (!(await trySend())) {
      await writeToRetryTopic({ dueAtMs: Date.now() + BACKOFF_MS });
    }
    // #endregion
  },
};
