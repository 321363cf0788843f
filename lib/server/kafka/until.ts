import { setTimeout as delay } from 'node:timers/promises';

const POLL_MS = 25;

interface RetryOptions {
  withinMs: number;
  signal?: AbortSignal;
  /** Whether an error is one that waiting can cure. */
  isPassing?: (error: unknown) => boolean;
}

/**
 * Repeats `attempt` until it succeeds; Kafka announces readiness in no other way. The deadline is
 * a number because Node 20 can collect a timeout signal that only `AbortSignal.any` refers to.
 */
export async function untilItWorks<Result>(
  attempt: () => Result | Promise<Result>,
  { withinMs, signal, isPassing = () => true }: RetryOptions,
): Promise<Result> {
  const deadlineMs = performance.now() + withinMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (signal?.aborted || !isPassing(error) || performance.now() > deadlineMs) throw error;
      await delay(POLL_MS);
    }
  }
}

/** For something that a run has set going, such as a join, and that takes seconds at the most. */
export function untilTrue(
  test: () => boolean,
  failure: string,
  signal: AbortSignal,
): Promise<void> {
  function attempt(): void {
    if (!test()) throw new Error(failure);
  }
  return untilItWorks(attempt, { withinMs: 30_000, signal });
}
