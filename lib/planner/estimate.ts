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
  /** In each worker. */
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
export interface Draft extends QuotaUse {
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

export function lanesOf({ design, urgent, bulk }: Draft): PlannedLane[] {
  return design === 'one-topic' ? [urgent] : [urgent, bulk];
}

/** How a paced draft divides the quota, in calls a second. In one topic `urgent` is for all mail. */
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
export function urgentQueue(draft: Draft, share: number, slowdown: number): Queue {
  const { demand, quota, design, urgent, margin } = draft;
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
export function bulkQueue(draft: Draft, slowdown: number): Queue {
  const { demand, quota, bulk, workers } = draft;
  const [, share] = sharesOf(bulk, workers);
  const queue = urgentQueue(draft, share, slowdown);
  if (draft.design === 'one-topic') return queue;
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
export function capacityPerSecond(draft: Draft): number {
  const { design, urgent, bulk, workers, quota } = draft;
  const of = (queue: Queue, { partitions }: PlannedLane): number =>
    (Math.min(workers, partitions) * 1_000) / slotMs({ ...queue, gapMs: 0, blockedMs: 0 });
  const ofUrgent = design === 'one-topic' ? 0 : of(urgentQueue(draft, 1, 1), urgent);
  return Math.min(quota?.usedPerSecond ?? Infinity, ofUrgent + of(bulkQueue(draft, 1), bulk));
}

/** An upper bound from writing to sending, for an unlucky urgent mail that comes at the worst moment. */
export function urgentWaitMs(draft: Draft, { slowdown, workersLost }: Conditions): number {
  const { demand, design, urgent, workers, margin } = draft;
  if (workers <= workersLost) return Infinity;
  // A smaller share has fewer turns to spread a bunch over, so losing a worker can shorten a wait.
  const shares = new Set([
    ...sharesOf(urgent, workers),
    ...sharesOf(urgent, workers - workersLost),
  ]);
  const waitsMs = [...shares].map((share) => {
    const burst =
      design === 'one-topic' ? partOfBurst(demand.burst, share, margin.unluckyShare) : 0;
    return queueWaitMs(urgentQueue(draft, share, slowdown), burst, margin.unluckyShare);
  });
  return margin.kafkaMs + demand.handlerMs * slowdown + Math.max(...waitsMs);
}

/** A burst is done when its fullest worker is, and among many workers one is very unlucky. */
export function fullestPartOfBurst({ demand, bulk, workers, margin }: Draft): number {
  const unluckyShare = Math.min(margin.unluckyShare, 0.02 / workers);
  return partOfBurst(demand.burst, sharesOf(bulk, workers)[1], Math.max(1e-12, unluckyShare));
}

/** An upper bound on how long a burst takes, with every worker there and the provider at its usual speed. */
export function drainMs(draft: Draft): number {
  const { demand, design, quota, workers, margin } = draft;
  const queue = bulkQueue(draft, 1);
  if (busyShare(queue) >= 1) return Infinity;
  let ahead = fullestPartOfBurst(draft) - 1;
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

export function meetsTarget(draft: Draft, conditions: Conditions = draft.margin): boolean {
  return urgentWaitMs(draft, conditions) <= draft.demand.targetMs;
}

export function keepsUpWithBulk(draft: Draft): boolean {
  const { burst, burstDeadlineSeconds } = draft.demand;
  if (busyShare(bulkQueue(draft, draft.margin.slowdown)) >= 1) return false;
  return burst === 0 || drainMs(draft) <= (burstDeadlineSeconds ?? Infinity) * 1_000;
}

export const works = (draft: Draft): boolean => meetsTarget(draft) && keepsUpWithBulk(draft);

export function withMargin(draft: Draft, change: Partial<Margin>): Draft {
  return { ...draft, margin: { ...draft.margin, ...change } };
}

export function atUrgentRate(draft: Draft, urgentPerSecond: number): Draft {
  return { ...draft, demand: { ...draft.demand, urgentPerSecond } };
}

/** The urgent rate at which the bound on the wait passes the target. */
export function breakingRate(draft: Draft, conditions: Conditions): number {
  const misses = (exponent: number): boolean =>
    !meetsTarget(atUrgentRate(draft, 10 ** exponent), conditions);
  return 10 ** leastPassing(-6, 18, misses, 1e-4);
}
