import { setTimeout as delay } from 'node:timers/promises';
import { randomExponential, randomLcg } from 'd3-random';
import { nowMs } from '../meter/clock';

export const BATCH_GAP_MS = 200;

/** Gives the time from each arrival to the next. */
export type Schedule = () => number;

/** A seeded Poisson process: independent people, each acting when they like. */
export function atRandom(perSecond: number, seed: number): Schedule {
  return randomExponential.source(randomLcg(seed))(perSecond / 1_000);
}

/** An even flow that comes in batches. Each one costs every worker a fetch and a commit. */
export function inBatches(perSecond: number): Schedule {
  let count = 0;
  const dueAtMs = (): number =>
    BATCH_GAP_MS * Math.ceil((1_000 * count) / (BATCH_GAP_MS * perSecond));
  return () => {
    const lastDueAtMs = dueAtMs();
    count += 1;
    return dueAtMs() - lastDueAtMs;
  };
}

/**
 * Calls `arrive` with each arrival's intended time, and never waits for it. Real users do not
 * slow down for a slow system, and a meter that did would hide the delay.
 */
export async function runArrivals(
  nextGapMs: Schedule,
  signal: AbortSignal,
  arrive: (intendedAtMs: number) => void,
  { fromMs = nowMs(), toMs = Infinity } = {},
): Promise<void> {
  for (let dueAtMs = fromMs + nextGapMs(); dueAtMs < toMs; dueAtMs += nextGapMs()) {
    while (nowMs() < dueAtMs) await delay(dueAtMs - nowMs(), undefined, { signal });
    signal.throwIfAborted();
    arrive(dueAtMs);
  }
}
