import { QUOTA_PER_SECOND } from '../faults/state';

/** The calls that wait at the provider. Below its quota it serves each one as it comes. */
export function callsWaiting(openCalls: number, isCapped: boolean): number {
  return isCapped ? 0 : openCalls;
}

/** A reset joins the back of that line, and then needs a turn of its own. */
export function resetWaitMs(openCalls: number, isCapped: boolean): number {
  return (1_000 * (callsWaiting(openCalls, isCapped) + 1)) / QUOTA_PER_SECOND;
}
