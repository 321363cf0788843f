import { capacityPerSecond, type WorkerPlan } from '../pace';

/** A worker is planned to be busy at most this much of the time. Past it, waits climb steeply. */
export const MAX_BUSY = 0.8;
/** Allowed for the producer, the broker and the fetch. An idle lane takes about a third of it. */
export const KAFKA_HOP_MS = 30;
/** Ten times stricter than the p99 that is promised, so that a short run bears the promise out. */
const UNLUCKY_SHARE = 0.001;
/** At `MAX_BUSY` the answer is 16. */
const MAX_AHEAD = 20;

/** Erlang's formula for random arrivals at one worker whose mails all take one slot (M/D/1). */
function shareWaitingAtMost(slots: number, busy: number): number {
  let total = 0;
  for (let k = 0, factorial = 1; k <= slots; k += 1, factorial *= k) {
    const load = busy * (slots - k);
    total += ((-load) ** k / factorial) * Math.exp(load);
  }
  return (1 - busy) * total;
}

/** How many mails' worth of work the unluckiest mail in a thousand finds ahead of it. */
export function aheadByChance(busy: number): number {
  if (busy <= UNLUCKY_SHARE) return 0;
  let [tooFew, enough] = [0, MAX_AHEAD];
  while (enough - tooFew > 0.002) {
    const middle = (tooFew + enough) / 2;
    if (shareWaitingAtMost(middle, busy) >= 1 - UNLUCKY_SHARE) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** A burst's share in the fullest partition: an even split, plus three standard deviations. */
export function aheadFromBurst(burst: number, partitions: number): number {
  const even = burst / partitions;
  return Math.min(burst, even + 3 * Math.sqrt(even * (1 - 1 / partitions)));
}

/** What one topic carries. */
export interface Load {
  perSecond: number;
  burst: number;
}

export function busyShare(workers: WorkerPlan, { perSecond }: Load): number {
  return perSecond / capacityPerSecond(workers);
}

/** The wait of a mail that arrives at the worst moment. Infinite if the workers are too busy. */
export function worstWaitMs(workers: WorkerPlan, load: Load): number {
  const busy = busyShare(workers, load);
  if (busy > MAX_BUSY * (1 + 1e-9)) return Infinity;
  const ahead = aheadByChance(busy) + aheadFromBurst(load.burst, workers.count);
  return KAFKA_HOP_MS + workers.handlerMs + ahead * workers.slotMs;
}

/** Only the capacity that the steady rate leaves over can shrink a burst. */
export function drainMs(workers: WorkerPlan, load: Load): number {
  const spare = 1 - busyShare(workers, load);
  return spare > 0
    ? (aheadFromBurst(load.burst, workers.count) * workers.slotMs) / spare
    : Infinity;
}

/** The highest steady rate at which the workers still meet a target. */
export function highestRate(
  workers: WorkerPlan,
  { perSecond, burst }: Load,
  targetMs: number,
): number {
  let [met, missed] = [perSecond, capacityPerSecond(workers)];
  while (missed / met > 1.001) {
    const middle = (met + missed) / 2;
    if (worstWaitMs(workers, { perSecond: middle, burst }) <= targetMs) met = middle;
    else missed = middle;
  }
  return met;
}
