import { setTimeout as delay } from 'node:timers/promises';

const POLL_MS = 25;

/**
 * Repeats `attempt` until it succeeds; Kafka announces readiness in no other way. The deadline is
 * a number because Node 20 can collect a timeout signal that only `AbortSignal.any` refers to.
 */
export async function untilItWorks<Result>(
  attempt: () => Result | Promise<Result>,
  { withinMs, signal }: { withinMs: number; signal?: AbortSignal },
): Promise<Result> {
  const deadlineMs = performance.now() + withinMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (signal?.aborted || performance.now() > deadlineMs) throw error;
      await delay(POLL_MS);
    }
  }
}
