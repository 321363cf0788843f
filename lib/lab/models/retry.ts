import { range } from 'd3-array';
import {
  BACKOFF_MS,
  CALL_MS,
  FIRST_TROUBLED,
  GAP_MS,
  RESETS,
  type RetryPolicy,
} from '../retries/state';

/** Each reset's times, when one of them is refused so often. */
export function retriedTimes(
  policy: RetryPolicy,
  refusals: number,
): { createdAtMs: number; sentAtMs: number }[] {
  let freeAtMs = 0;
  return range(RESETS).map((index) => {
    const createdAtMs = GAP_MS * (index + 1);
    const triedAtMs = Math.max(freeAtMs, createdAtMs) + CALL_MS;
    const sentAtMs = triedAtMs + (index === FIRST_TROUBLED ? refusals * (BACKOFF_MS + CALL_MS) : 0);
    freeAtMs = policy === 'in-place' ? sentAtMs : triedAtMs;
    return { createdAtMs, sentAtMs };
  });
}
