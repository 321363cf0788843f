import type { QuotaUse } from './allowance';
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

export interface Plan extends QuotaUse {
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

export function lanesOf({ design, urgent, bulk }: Plan): PlannedLane[] {
  return design === 'one-topic' ? [urgent] : [urgent, bulk];
}

/** The shares of a lane that its least and its most loaded worker have. */
export function sharesOf({ partitions }: PlannedLane, workers: number): [number, number] {
  const each = partitions / workers;
  return [Math.max(1, Math.floor(each)) / partitions, Math.ceil(each) / partitions];
}

/** The lane that carries urgent mail, in a worker that owns `share` of it. */
export function urgentQueue(plan: Plan, share: number, slowdown: number): Queue {
  const { demand, quota, design, urgent, margin } = plan;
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
export function bulkQueue(plan: Plan, slowdown: number): Queue {
  const { demand, quota, bulk, workers } = plan;
  const [, share] = sharesOf(bulk, workers);
  const queue = urgentQueue(plan, share, slowdown);
  if (plan.design === 'one-topic') return queue;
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
export function capacityPerSecond(plan: Plan): number {
  const { design, urgent, bulk, workers, quota } = plan;
  const of = (queue: Queue, { partitions }: PlannedLane): number =>
    (Math.min(workers, partitions) * 1_000) / slotMs({ ...queue, gapMs: 0, blockedMs: 0 });
  const ofUrgent = design === 'one-topic' ? 0 : of(urgentQueue(plan, 1, 1), urgent);
  return Math.min(quota?.usedPerSecond ?? Infinity, ofUrgent + of(bulkQueue(plan, 1), bulk));
}

/** From writing to sending, for an unlucky urgent mail that comes at the worst moment. */
export function urgentWaitMs(plan: Plan, { slowdown, workersLost }: Conditions): number {
  const { demand, design, urgent, workers, margin } = plan;
  if (workers <= workersLost) return Infinity;
  // A smaller share has fewer turns to spread a bunch over, so losing a worker can shorten a wait.
  const shares = new Set([
    ...sharesOf(urgent, workers),
    ...sharesOf(urgent, workers - workersLost),
  ]);
  const waitsMs = [...shares].map((share) => {
    const burst =
      design === 'one-topic' ? partOfBurst(demand.burst, share, margin.unluckyShare) : 0;
    return queueWaitMs(urgentQueue(plan, share, slowdown), burst, margin.unluckyShare);
  });
  return margin.kafkaMs + demand.handlerMs * slowdown + Math.max(...waitsMs);
}

/** A burst is done when its fullest worker is, and among many workers one is very unlucky. */
export function fullestPartOfBurst({ demand, bulk, workers, margin }: Plan): number {
  const unluckyShare = Math.min(margin.unluckyShare, 0.02 / workers);
  return partOfBurst(demand.burst, sharesOf(bulk, workers)[1], Math.max(1e-12, unluckyShare));
}

/** How long a burst takes, with every worker there and the provider at its usual speed. */
export function drainMs(plan: Plan): number {
  const { demand, design, quota, workers, margin } = plan;
  const queue = bulkQueue(plan, 1);
  if (busyShare(queue) >= 1) return Infinity;
  let ahead = fullestPartOfBurst(plan) - 1;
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

export function meetsTarget(plan: Plan, conditions: Conditions = plan.margin): boolean {
  return urgentWaitMs(plan, conditions) <= plan.demand.targetMs;
}

export function keepsUpWithBulk(plan: Plan): boolean {
  const { burst, burstDeadlineSeconds } = plan.demand;
  if (busyShare(bulkQueue(plan, plan.margin.slowdown)) >= 1) return false;
  return burst === 0 || drainMs(plan) <= (burstDeadlineSeconds ?? Infinity) * 1_000;
}

export function atUrgentRate(plan: Plan, urgentPerSecond: number): Plan {
  return { ...plan, demand: { ...plan.demand, urgentPerSecond } };
}

/** The urgent rate at which a plan stops meeting its target. */
export function breakingRate(plan: Plan, conditions: Conditions): number {
  const misses = (exponent: number): boolean =>
    !meetsTarget(atUrgentRate(plan, 10 ** exponent), conditions);
  return 10 ** leastPassing(-6, 18, misses, 1e-4);
}
