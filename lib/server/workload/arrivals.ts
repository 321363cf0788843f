import { setTimeout as delay } from 'node:timers/promises';
import { randomExponential, randomLcg } from 'd3-random';
import { nowMs } from './clock';

/** The gaps of a seeded Poisson process: independent people, each acting when they like. */
export function arrivalGapsMs(perSecond: number, seed: number): () => number {
  return randomExponential.source(randomLcg(seed))(perSecond / 1_000);
}

/**
 * Calls `arrive` with each arrival's intended time, and never waits for it. Real users do not
 * slow down for a slow system, and a meter that did would hide the delay.
 */
export async function runArrivals(
  nextGapMs: () => number,
  signal: AbortSignal,
  arrive: (intendedAtMs: number) => void,
): Promise<never> {
  for (let dueAtMs = nowMs() + nextGapMs(); ; dueAtMs += nextGapMs()) {
    while (nowMs() < dueAtMs) await delay(dueAtMs - nowMs(), undefined, { signal });
    signal.throwIfAborted();
    arrive(dueAtMs);
  }
}

const BATCH_GAP_MS = 100;

/** An even flow, in ten batches a second. A batch can be empty when the rate is low. */
export function runSteadily(
  perSecond: number,
  signal: AbortSignal,
  arrive: (count: number, intendedAtMs: number) => void,
): Promise<never> {
  let batches = 0;
  const dueBy = (batch: number): number => Math.floor((batch * BATCH_GAP_MS * perSecond) / 1_000);
  return runArrivals(
    () => BATCH_GAP_MS,
    signal,
    (atMs) => {
      batches += 1;
      arrive(dueBy(batches) - dueBy(batches - 1), atMs);
    },
  );
}
