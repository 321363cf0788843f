import type { QuotaUse } from './allowance';
import type { Demand } from './demand';
import type { Margin } from './margin';
import {
  aheadByChance,
  busyShare,
  leastPassing,
  partOfBurst,
  queueWaitMs,
  slotMs,
  type Queue,
} from './queueing';

export interface PlannedLane {
  name: 'Shared topic' | 'High lane' | 'Normal lane';
  partitions: number;
  /** Each worker may have this many open. */
  sendsAtOnce: number;
}

/** Each worker has the part of this that goes with the partitions it owns. */
export interface PlannedQuota {
  /** What the workers use together, of all that the provider allows. */
  usedPerSecond: number;
  /** The most of that which urgent mail may take. Bulk mail takes whatever is left. */
  urgentShare: number;
  /** Urgent mail may go this long before its turn, on the quota that is not used. */
  aheadMs: number;
}

/** A design with all its sizes. The planner tries many, and one becomes the plan. */
export interface Candidate extends QuotaUse {
  design: 'one-topic' | 'two-lanes';
  /** Each is a process that reads every lane. */
  workers: number;
  /** The lane that carries each kind. In one topic they are the same. */
  urgent: PlannedLane;
  bulk: PlannedLane;
  /** Null if calls are not paced. */
  quota: PlannedQuota | null;
  margin: Margin;
}

export type Conditions = Pick<Margin, 'slowdown' | 'workersLost'>;

export const AS_PLANNED: Conditions = { slowdown: 1, workersLost: 0 };

export function lanesOf({ design, urgent, bulk }: Candidate): PlannedLane[] {
  return design === 'one-topic' ? [urgent] : [urgent, bulk];
}

/** How a paced candidate divides the quota, in calls a second. In one topic `urgent` is for all mail. */
export function quotaParts(
  { quotaPerSecond }: Demand,
  { usedPerSecond, urgentShare }: PlannedQuota,
): Record<'urgent' | 'bulk' | 'reserve', number> {
  return {
    urgent: usedPerSecond * urgentShare,
    bulk: usedPerSecond * (1 - urgentShare),
    reserve: (quotaPerSecond ?? usedPerSecond) - usedPerSecond,
  };
}

/** The shares of a lane that its least and its most loaded worker have. */
export function sharesOf({ partitions }: PlannedLane, workers: number): [number, number] {
  const each = partitions / workers;
  return [Math.max(1, Math.floor(each)) / partitions, Math.ceil(each) / partitions];
}

/** The lane that carries urgent mail, in a worker that owns `share` of it. */
export function urgentQueue(candidate: Candidate, share: number, slowdown: number): Queue {
  const { demand, quota, design, urgent, margin } = candidate;
  const isShared = design === 'one-topic';
  const turnMs = quota ? 1_000 / (quota.usedPerSecond * share) : 0;
  return {
    perSecond: (demand.urgentPerSecond + (isShared ? demand.bulkPerSecond : 0)) * share,
    callMs: demand.handlerMs * slowdown,
    sendsAtOnce: urgent.sendsAtOnce,
    gapMs: turnMs / (quota?.urgentShare ?? 1),
    aheadMs: quota?.aheadMs ?? 0,
    blockedMs: isShared ? 0 : turnMs,
    floorMs: 1_000 / margin.maxPerSecond,
  };
}

/** The lane that carries bulk mail, in its most loaded worker. */
export function bulkQueue(candidate: Candidate, slowdown: number): Queue {
  const { demand, quota, bulk, workers } = candidate;
  const [, share] = sharesOf(bulk, workers);
  const queue = urgentQueue(candidate, share, slowdown);
  if (candidate.design === 'one-topic') return queue;
  const own = quota && quota.usedPerSecond * (1 - quota.urgentShare) * share;
  const lent =
    quota && (quota.usedPerSecond * quota.urgentShare - demand.urgentPerSecond) / workers;
  const gapMs = 1_000 / Math.max(0, (own ?? Infinity) + (lent ?? 0));
  const perSecond = demand.bulkPerSecond * share;
  return {
    ...queue,
    perSecond,
    sendsAtOnce: bulk.sendsAtOnce,
    gapMs,
    aheadMs: 0,
    blockedMs: gapMs,
  };
}

/** The most that all workers send together, of both kinds. */
export function capacityPerSecond(candidate: Candidate): number {
  const { design, urgent, bulk, workers, quota } = candidate;
  const of = (queue: Queue, { partitions }: PlannedLane): number =>
    (Math.min(workers, partitions) * 1_000) / slotMs({ ...queue, gapMs: 0, blockedMs: 0 });
  const ofUrgent = design === 'one-topic' ? 0 : of(urgentQueue(candidate, 1, 1), urgent);
  return Math.min(quota?.usedPerSecond ?? Infinity, ofUrgent + of(bulkQueue(candidate, 1), bulk));
}

/** An upper bound from writing to sending, for an unlucky urgent mail that comes at the worst moment. */
export function urgentWaitMs(candidate: Candidate, { slowdown, workersLost }: Conditions): number {
  const { demand, design, urgent, workers, margin } = candidate;
  if (workers <= workersLost) return Infinity;
  // A smaller share has fewer turns to spread a bunch over, so losing a worker can shorten a wait.
  const shares = new Set([
    ...sharesOf(urgent, workers),
    ...sharesOf(urgent, workers - workersLost),
  ]);
  const waitsMs = [...shares].map((share) => {
    const burst =
      design === 'one-topic' ? partOfBurst(demand.burst, share, margin.unluckyShare) : 0;
    return queueWaitMs(urgentQueue(candidate, share, slowdown), burst, margin.unluckyShare);
  });
  return margin.kafkaMs + demand.handlerMs * slowdown + Math.max(...waitsMs);
}

/** A burst is done when its fullest worker is, and among many workers one is very unlucky. */
export function fullestPartOfBurst({ demand, bulk, workers, margin }: Candidate): number {
  const unluckyShare = Math.min(margin.unluckyShare, 0.02 / workers);
  return partOfBurst(demand.burst, sharesOf(bulk, workers)[1], Math.max(1e-12, unluckyShare));
}

/** An upper bound on how long a burst takes, with every worker there and the provider at its usual speed. */
export function drainMs(candidate: Candidate): number {
  const { demand, design, quota, workers, margin } = candidate;
  const queue = bulkQueue(candidate, 1);
  if (busyShare(queue) >= 1) return Infinity;
  let ahead = fullestPartOfBurst(candidate) - 1;
  if (design === 'two-lanes' && quota && margin.hasSpareTime) {
    // Urgent mail goes first, and by chance there may be more of it than usual.
    const urgentMails = (demand.urgentPerSecond * ahead * queue.gapMs) / 1_000 / workers;
    const busy = (demand.urgentPerSecond + demand.bulkPerSecond) / quota.usedPerSecond;
    ahead += 3 * Math.sqrt(urgentMails) + aheadByChance(busy, margin.unluckyShare);
  }
  const waitMs = queueWaitMs(queue, ahead, margin.hasSpareTime ? margin.unluckyShare : 0.5);
  const spareShare = margin.clearsBacklog ? 1 - busyShare(queue) : 1;
  return margin.kafkaMs + demand.handlerMs + waitMs / spareShare;
}

export function meetsTarget(
  candidate: Candidate,
  conditions: Conditions = candidate.margin,
): boolean {
  return urgentWaitMs(candidate, conditions) <= candidate.demand.targetMs;
}

export function keepsUpWithBulk(candidate: Candidate): boolean {
  const { burst, burstDeadlineSeconds } = candidate.demand;
  if (busyShare(bulkQueue(candidate, candidate.margin.slowdown)) >= 1) return false;
  return burst === 0 || drainMs(candidate) <= (burstDeadlineSeconds ?? Infinity) * 1_000;
}

export const works = (candidate: Candidate): boolean =>
  meetsTarget(candidate) && keepsUpWithBulk(candidate);

export function withMargin(candidate: Candidate, change: Partial<Margin>): Candidate {
  return { ...candidate, margin: { ...candidate.margin, ...change } };
}

export function atUrgentRate(candidate: Candidate, urgentPerSecond: number): Candidate {
  return { ...candidate, demand: { ...candidate.demand, urgentPerSecond } };
}

/** The urgent rate at which the bound on the wait passes the target. */
export function breakingRate(candidate: Candidate, conditions: Conditions): number {
  const misses = (exponent: number): boolean =>
    !meetsTarget(atUrgentRate(candidate, 10 ** exponent), conditions);
  return 10 ** leastPassing(-6, 18, misses, 1e-4);
}
