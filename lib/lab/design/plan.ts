import { sum } from 'd3-array';
import { capacityPerSecond, type WorkerPlan } from '../pace';
import type { Demand } from './demand';
import { aheadFromBurst, busyShare, drainMs, MAX_BUSY, worstWaitMs, type Load } from './queueing';

export const MAX_WORKERS = 10_000;
/** A second lane has to be operated, so one topic may take this many more workers and still win. */
const ONE_TOPIC_ALLOWANCE = { share: 0.5, workers: 3 };

export interface PlannedLane {
  name: 'Shared topic' | 'High lane' | 'Normal lane';
  /** One worker for each partition. */
  workers: WorkerPlan;
  load: Load;
}

export interface Plan {
  design: 'one-topic' | 'two-lanes';
  /** The lane that carries each kind. In one topic they are the same. */
  urgent: PlannedLane;
  bulk: PlannedLane;
}

export function lanesOf({ urgent, bulk }: Plan): PlannedLane[] {
  return urgent === bulk ? [urgent] : [urgent, bulk];
}

export function workerCount(plan: Plan): number {
  return sum(lanesOf(plan), ({ workers }) => workers.count);
}

function workersWithin(count: number, handlerMs: number, allowedPerSecond: number): WorkerPlan {
  return { count, handlerMs, slotMs: Math.max(handlerMs, (count * 1_000) / allowedPerSecond) };
}

function fewestWorkers(
  { handlerMs, ordering }: Demand,
  allowedPerSecond: number,
  isEnough: (workers: WorkerPlan) => boolean,
): WorkerPlan | null {
  if (allowedPerSecond <= 0) return null;
  const workersOf = (count: number): WorkerPlan =>
    workersWithin(count, handlerMs, allowedPerSecond);
  // Once the workers can use the whole allowance, more of them add nothing.
  const usefulCount = Math.ceil((allowedPerSecond * handlerMs) / 1_000);
  let [tooFew, count] = [0, Math.min(usefulCount, ordering === 'total' ? 1 : MAX_WORKERS)];
  while (count - tooFew > 1) {
    const middle = Math.floor((tooFew + count) / 2);
    if (isEnough(workersOf(middle))) count = middle;
    else tooFew = middle;
  }
  return isEnough(workersOf(count)) ? workersOf(count) : null;
}

export function planOneTopic(demand: Demand): Plan | null {
  const load = { perSecond: demand.urgentPerSecond + demand.bulkPerSecond, burst: demand.burst };
  const workers = fewestWorkers(
    demand,
    demand.quotaPerSecond ?? Infinity,
    (workers) =>
      worstWaitMs(workers, load) <= demand.targetMs &&
      drainMs(workers, load) <= demand.burstDeadlineSeconds * 1_000,
  );
  const lane: PlannedLane | null = workers && { name: 'Shared topic', workers, load };
  return lane && { design: 'one-topic', urgent: lane, bulk: lane };
}

export function needsOneQueue({ ordering }: Demand): boolean {
  return ordering === 'across-kinds' || ordering === 'total';
}

export function planTwoLanes(demand: Demand): Plan | null {
  const { bulkPerSecond, burst, burstDeadlineSeconds, handlerMs } = demand;
  if (needsOneQueue(demand) || bulkPerSecond + burst === 0) return null;
  const quota = demand.quotaPerSecond ?? Infinity;
  const bulkLoad = { perSecond: bulkPerSecond, burst };
  const urgentLoad = { perSecond: demand.urgentPerSecond, burst: 0 };

  const bulkCount = fewestWorkers(
    demand,
    Infinity,
    (workers) =>
      busyShare(workers, bulkLoad) <= MAX_BUSY &&
      drainMs(workers, bulkLoad) <= burstDeadlineSeconds * 1_000,
  )?.count;
  if (!bulkCount) return null;
  const bulkNeedsPerSecond = Math.max(
    bulkPerSecond / MAX_BUSY,
    bulkPerSecond + (bulkCount * aheadFromBurst(burst, bulkCount)) / burstDeadlineSeconds,
  );

  // Urgent mail takes what it needs of the quota, and bulk mail is capped at the rest.
  const urgentWorkers = fewestWorkers(
    demand,
    quota - bulkNeedsPerSecond,
    (workers) => worstWaitMs(workers, urgentLoad) <= demand.targetMs,
  );
  if (!urgentWorkers) return null;
  const bulkAllowed = Math.max(bulkNeedsPerSecond, quota - capacityPerSecond(urgentWorkers));
  return {
    design: 'two-lanes',
    urgent: { name: 'High lane', workers: urgentWorkers, load: urgentLoad },
    bulk: {
      name: 'Normal lane',
      workers: workersWithin(bulkCount, handlerMs, bulkAllowed),
      load: bulkLoad,
    },
  };
}

/** The simplest design that meets the demand; null if none does. */
export function planFor(demand: Demand): Plan | null {
  const [oneTopic, twoLanes] = [planOneTopic(demand), planTwoLanes(demand)];
  if (!oneTopic || !twoLanes) return oneTopic ?? twoLanes;
  const { share, workers } = ONE_TOPIC_ALLOWANCE;
  const extraWorkers = workerCount(oneTopic) - workerCount(twoLanes);
  return extraWorkers <= Math.max(workers, share * workerCount(twoLanes)) ? oneTopic : twoLanes;
}

/** The two lanes that would be the better design, if the ordering need did not forbid them. */
export function forbiddenLanes(demand: Demand): Plan | null {
  const plan = needsOneQueue(demand) ? planFor({ ...demand, ordering: 'within-kind' }) : null;
  return plan?.design === 'two-lanes' ? plan : null;
}
