import { aheadByChance, queueWaitMs } from '../design/queueing';

const UNLUCKY_SHARE = 0.01;

/** The p99 from arriving to being sent, at one sender with random arrivals. */
export function p99AtOneSenderMs(busy: number, callMs: number): number {
  return (aheadByChance(busy, UNLUCKY_SHARE) + 1) * callMs;
}

/** The same for a worker that has several calls open. */
export function p99WithSendsMs(perSecond: number, callMs: number, sendsAtOnce: number): number {
  const unpaced = { gapMs: 0, aheadMs: 0, blockedMs: 0, floorMs: 0 };
  return callMs + queueWaitMs({ ...unpaced, perSecond, callMs, sendsAtOnce }, 0, UNLUCKY_SHARE);
}
