import { cumsum, sum } from 'd3-array';
import { aheadByChance, leastPassing } from '../../planner/queueing';

const UNLUCKY_SHARE = 0.01;
/** Queues longer than this are too rare to count, up to about 96% busy. */
const LONGEST_QUEUE = 200;
const NEGLIGIBLE = 1e-8;

/** The p99 from arriving to being sent, at one sender with random arrivals. */
export function p99AtOneSenderMs(busy: number, callMs: number): number {
  return (aheadByChance(busy, UNLUCKY_SHARE) + 1) * callMs;
}

/** The chance of each number of random arrivals (Poisson), until it is negligible. */
function arrivalChances(average: number): number[] {
  const chances: number[] = [];
  for (
    let chance = Math.exp(-average);
    chances.length <= average || chance > NEGLIGIBLE ** 2;
    chance *= average / chances.length
  )
    chances.push(chance);
  return chances;
}

/** The chance of each length of queue. In one call's time it gains what arrives, and loses one for each send. */
function queueChances(arrivalsPerCall: number, sendsAtOnce: number): Float64Array {
  const arrivals = arrivalChances(arrivalsPerCall);
  let chances = new Float64Array(LONGEST_QUEUE + 1).fill(1, 0, 1);
  for (;;) {
    const next = new Float64Array(chances.length);
    chances.forEach((chance, length) => {
      for (let count = 0; count < arrivals.length; count += 1) {
        const after = Math.min(LONGEST_QUEUE, Math.max(0, length + count - sendsAtOnce));
        next[after] = (next[after] ?? 0) + chance * (arrivals[count] ?? 0);
      }
    });
    if (Math.abs((next[0] ?? 0) - (chances[0] ?? 0)) < NEGLIGIBLE) return next;
    chances = next;
  }
}

/**
 * The same for a worker that has several calls open (M/D/c). This is the p99 itself, where the planner
 * uses an upper bound, because a reader's own answer is marked by it.
 */
export function p99WithSendsMs(perSecond: number, callMs: number, sendsAtOnce: number): number {
  const arrivalsPerCall = (perSecond * callMs) / 1_000;
  if (arrivalsPerCall >= sendsAtOnce) return Infinity;
  const atMost = cumsum(queueChances(arrivalsPerCall, sendsAtOnce));
  // A mail starts within so many calls' time if, a little before it came, the queue and the
  // arrivals since then fit the whole rounds of calls that end by that time.
  const shareStartedWithin = (calls: number): number => {
    const rounds = Math.floor(calls) + 1;
    return sum(arrivalChances(arrivalsPerCall * (rounds - calls)), (chance, count) => {
      const room = rounds * sendsAtOnce - 1 - count;
      return room < 0 ? 0 : chance * (atMost[room] ?? 1);
    });
  };
  const isEnough = (calls: number): boolean => shareStartedWithin(calls) >= 1 - UNLUCKY_SHARE;
  return callMs * (1 + (isEnough(0) ? 0 : leastPassing(0, LONGEST_QUEUE, isEnough, 1e-4)));
}
