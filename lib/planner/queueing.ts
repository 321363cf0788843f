import { mean } from 'd3-array';

/** Erlang's formula loses its digits past this many slots, and its tail is exponential well before. */
const EXACT_SLOTS = 4;
/** Past this average, a sum of chances gives way to a bound on the bell curve. */
const MAX_SUMMED = 200;
const SAME_TURN_SHARE = 0.95;
const BLOCKED_PARTS = [0.2, 0.4, 0.6, 0.8, 1];

/** The least value from `low` to `high` that passes, where all larger ones pass too. */
export function leastPassing(
  low: number,
  high: number,
  passes: (value: number) => boolean,
  precision: number,
): number {
  while (high - low > precision) {
    const middle = (low + high) / 2;
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** Erlang's formula for random arrivals at one server whose mails all take one slot (M/D/1). */
function shareWaitingAtMost(slots: number, busy: number): number {
  let total = 0;
  for (let k = 0, factorial = 1; k <= slots; k += 1, factorial *= k) {
    const load = busy * (slots - k);
    total += ((-load) ** k / factorial) * Math.exp(load);
  }
  return (1 - busy) * total;
}

/** The same where the server is always part of the way through a mail of another lane. */
function shareWaitingAtMostIfBlocked(slots: number, busy: number): number {
  return mean(BLOCKED_PARTS, (part) => shareWaitingAtMost(slots - part, busy)) ?? 0;
}

/** How many mails' worth of work the unluckiest share of mail finds ahead of it. */
export function aheadByChance(busy: number, unluckyShare: number, isBlocked = false): number {
  if (busy >= 1) return Infinity;
  if (busy <= unluckyShare) return Number(isBlocked);
  const shareWithin = isBlocked ? shareWaitingAtMostIfBlocked : shareWaitingAtMost;
  const isEnough = (slots: number): boolean => shareWithin(slots, busy) >= 1 - unluckyShare;
  if (isEnough(EXACT_SLOTS)) return leastPassing(0, EXACT_SLOTS, isEnough, 0.002);
  const decay = leastPassing(0, 10, (x) => busy * Math.expm1(x) >= x, (1 - busy) / 1_000);
  return EXACT_SLOTS + Math.log((1 - shareWithin(EXACT_SLOTS, busy)) / unluckyShare) / decay;
}

/** The most random arrivals that come in all but a share of cases (Poisson). */
function mostArrivals(average: number, unluckyShare: number): number {
  if (average > MAX_SUMMED)
    return Math.ceil(average + Math.sqrt(-2 * average * Math.log(unluckyShare)));
  let [count, chance] = [0, Math.exp(-average)];
  for (let beyond = 1 - chance; beyond > unluckyShare; beyond -= chance)
    chance *= average / ++count;
  return count;
}

/** The whole mails of a burst that fall to a worker with this share of it, on a bad day. */
export function partOfBurst(burst: number, share: number, unluckyShare: number): number {
  const even = burst * share;
  // A large share varies less than random arrivals would, and the whole burst not at all.
  const extra = (mostArrivals(even, unluckyShare) - even) * Math.sqrt(1 - share);
  return Math.min(burst, Math.ceil(even + extra - 1e-9));
}

/** One lane in one worker. */
export interface Queue {
  perSecond: number;
  callMs: number;
  sendsAtOnce: number;
  /** The least time between two calls, by the quota. */
  gapMs: number;
  /** How long before its turn a call may go. */
  aheadMs: number;
  /** How long a turn that the other lane has just taken can hold a call up. */
  blockedMs: number;
  /** The least time between two calls that one process can keep up. */
  floorMs: number;
}

/** A sender is taken up while it waits for its turn, too. */
function spacingMs({ callMs, sendsAtOnce, gapMs, aheadMs, blockedMs }: Queue): number {
  return Math.max(gapMs, (callMs + Math.max(0, blockedMs - aheadMs)) / sendsAtOnce);
}

/** The time from one call to the next while mail is waiting. */
export function slotMs(queue: Queue): number {
  return Math.max(spacingMs(queue), queue.floorMs);
}

export function busyShare(queue: Queue): number {
  return (queue.perSecond * slotMs(queue)) / 1_000;
}

/**
 * How long an unlucky mail waits for its call to begin, behind `burst` others. Two bounds hold, and
 * the lower counts. One treats all sends as a single fast server. The other holds where steady mail
 * nearly always finds a free sender: it is the wait for the quota, and for whole rounds of the burst.
 */
export function queueWaitMs(queue: Queue, burst: number, unluckyShare: number): number {
  if (busyShare(queue) >= 1) return Infinity;
  const { perSecond, callMs, sendsAtOnce, gapMs, aheadMs, blockedMs, floorMs } = queue;
  const behind = (eachMs: number): number => {
    // The other lane's turn is partly over. That is counted where it is about as long as this
    // lane's, by taking it to be just as long. Otherwise all of it is allowed for.
    const isSameTurn = blockedMs <= eachMs && blockedMs > SAME_TURN_SHARE * eachMs;
    const byChance = aheadByChance((perSecond * eachMs) / 1_000, unluckyShare, isSameTurn);
    return (byChance + burst) * eachMs + (isSameTurn ? 0 : blockedMs);
  };
  const forQuotaMs = Math.max(0, behind(gapMs) - aheadMs);
  const inHand = mostArrivals((perSecond * (callMs + forQuotaMs)) / 1_000, unluckyShare);
  const rounds = inHand < sendsAtOnce ? Math.floor((inHand + burst) / sendsAtOnce) : Infinity;
  const inRoundsMs = forQuotaMs + rounds * callMs;
  return Math.max(burst * floorMs, Math.min(inRoundsMs, behind(spacingMs(queue))));
}
