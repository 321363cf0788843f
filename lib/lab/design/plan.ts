import { quotaUses, type QuotaUse } from './allowance';
import { needsOneQueue, type Demand } from './demand';
import {
  keepsUpWithBulk,
  meetsTarget,
  sharesOf,
  type Plan,
  type PlannedLane,
  type PlannedQuota,
} from './estimate';
import { BEST_CASE, FULL_MARGIN, MARGINS, type Margin } from './margin';

/** With three each, a lost worker's partitions spread out, and there is room for more workers. */
export const PARTITIONS_PER_WORKER = 3;
/** With fewer, a few calls that hang would stop a worker's lane. */
export const MIN_SENDS_AT_ONCE = { urgent: 8, bulk: 4 };
/** Urgent mail may always take this share of the quota, however much bulk mail needs. */
const MIN_URGENT_SHARE = 0.2;
/** More than any demand within the ranges needs. */
const MAX_WORKERS = 2 ** 44;
/** A second lane has to be operated, so one topic may take this many more workers and still win. */
const ONE_TOPIC_ALLOWANCE = { share: 0.5, workers: 3 };

/** What is settled before the workers are counted. */
interface Outline extends QuotaUse, Pick<Plan, 'design' | 'margin'> {
  keptPartitions: number | null;
}

/** The least whole number up to `max` that is enough, or `max` if none is. */
function fewest(min: number, max: number, isEnough: (count: number) => boolean): number {
  let [tooFew, count] = [min - 1, min];
  while (count < max && !isEnough(count)) [tooFew, count] = [count, Math.min(max, 2 * count)];
  while (count - tooFew > 1) {
    const middle = Math.floor((tooFew + count) / 2);
    if (isEnough(middle)) count = middle;
    else tooFew = middle;
  }
  return count;
}

/** What bulk mail needs of the quota, to keep up and to clear its burst in time. */
export function bulkNeedPerSecond({ bulkPerSecond, burst, burstDeadlineSeconds }: Demand): number {
  return bulkPerSecond + burst / (burstDeadlineSeconds ?? Infinity);
}

/** In order of preference: urgent mail gets what bulk mail can spare, and borrows more if it must. */
function quotaSplits({ demand, design, margin }: Outline): (PlannedQuota | null)[] {
  const { quotaPerSecond, quotaPeriodSeconds } = demand;
  if (quotaPerSecond === null) return [null];
  return margin.usedShares.flatMap((usedShare) => {
    const usedPerSecond = quotaPerSecond * usedShare;
    const aheadMs = Math.floor(1_000 * quotaPeriodSeconds * (1 / usedShare - 1));
    const spare = Math.max(MIN_URGENT_SHARE, 1 - bulkNeedPerSecond(demand) / usedPerSecond);
    const shares = design === 'one-topic' ? [1] : [spare, (spare + 1) / 2, 1];
    return shares.map((urgentShare) => ({ usedPerSecond, urgentShare, aheadMs }));
  });
}

/** The plan with as many sends open as its margin allows. */
function draft(outline: Outline, workers: number, quota: PlannedQuota | null): Plan {
  const { keptPartitions, ...settled } = outline;
  const isTotal = outline.demand.ordering === 'total';
  const lane = (name: PlannedLane['name'], kept: number | null): PlannedLane => ({
    name,
    partitions: isTotal ? 1 : (kept ?? workers * PARTITIONS_PER_WORKER),
    sendsAtOnce: isTotal ? 1 : outline.margin.maxSendsAtOnce,
  });
  const isShared = outline.design === 'one-topic';
  const bulk = lane(isShared ? 'Shared topic' : 'Normal lane', keptPartitions);
  return { ...settled, workers, quota, bulk, urgent: isShared ? bulk : lane('High lane', null) };
}

const works = (plan: Plan): boolean => meetsTarget(plan) && keepsUpWithBulk(plan);

/** Gives each lane twice the sends that it needs, and enough to use its quota when calls are slow. */
function withFewerSends(plan: Plan): Plan {
  const { demand, design, quota, margin, workers } = plan;
  const sized = (kind: 'urgent' | 'bulk', quotaShare: number): PlannedLane => {
    const lane = plan[kind];
    const needed = fewest(1, lane.sendsAtOnce, (sendsAtOnce) => {
      const smaller = { ...lane, sendsAtOnce };
      const lanes = design === 'one-topic' ? { urgent: smaller, bulk: smaller } : {};
      return works({ ...plan, [kind]: smaller, ...lanes });
    });
    const perSecond = (quota?.usedPerSecond ?? 0) * quotaShare * sharesOf(lane, workers)[1];
    const forQuota = Math.ceil((perSecond * demand.handlerMs * margin.slowdown) / 1_000) + 1;
    const wanted = Math.max(MIN_SENDS_AT_ONCE[kind], 2 * needed, Math.min(forQuota, 8 * needed));
    return { ...lane, sendsAtOnce: Math.min(lane.sendsAtOnce, wanted) };
  };
  const urgent = sized('urgent', quota?.urgentShare ?? 1);
  return { ...plan, urgent, bulk: design === 'one-topic' ? urgent : sized('bulk', 1) };
}

function withFewestWorkers(outline: Outline): Plan | null {
  const { demand, design, margin } = outline;
  const hasBulk = demand.bulkPerSecond + demand.burst > 0;
  if (design === 'two-lanes' && (needsOneQueue(demand) || !hasBulk)) return null;
  const most = margin === BEST_CASE ? 1 : MAX_WORKERS;
  const isEnough = (count: number): boolean => works(draft(outline, count, null));
  const least = fewest(margin.workersLost + 1, most, isEnough);
  if (!isEnough(least)) return null;
  // More workers split the quota finer, which lengthens the waits for it, so only a few more can help.
  for (
    let count = least;
    count <= Math.min(most, 1.5 * least + 1);
    count = Math.ceil(count * 1.1)
  ) {
    const plans = quotaSplits(outline).map((quota) => draft(outline, count, quota));
    const plan = plans.find(works);
    if (plan) return plan;
  }
  return null;
}

function simplerOf(outline: Omit<Outline, 'design'>): Plan | null {
  const oneTopic = withFewestWorkers({ ...outline, design: 'one-topic' });
  const twoLanes = withFewestWorkers({ ...outline, design: 'two-lanes' });
  if (!oneTopic || !twoLanes) return oneTopic ?? twoLanes;
  const { share, workers } = ONE_TOPIC_ALLOWANCE;
  const extraWorkers = oneTopic.workers - twoLanes.workers;
  return extraWorkers <= Math.max(workers, share * twoLanes.workers) ? oneTopic : twoLanes;
}

/** The simplest design that meets the demand, with the most margin. Null if there is none. */
export function planFor(demand: Demand, margins: Margin[] = MARGINS): Plan | null {
  for (const margin of margins) {
    for (const use of quotaUses(demand)) {
      for (const keptPartitions of new Set([demand.existingPartitions, null])) {
        const plan = simplerOf({ ...use, margin, keptPartitions });
        if (plan) return withFewerSends(plan);
      }
    }
  }
  return null;
}

export function isTight({ margin }: Plan): boolean {
  return margin !== FULL_MARGIN;
}

/** The other design, with the same margin. Null if it cannot meet the demand so. */
export function rivalOf({ demand, parts, design, margin }: Plan): Plan | null {
  const other = design === 'one-topic' ? 'two-lanes' : 'one-topic';
  return withFewestWorkers({ demand, parts, margin, design: other, keptPartitions: null });
}

/** The two lanes that would be the better design, if the ordering need did not forbid them. */
export function forbiddenLanes(demand: Demand): Plan | null {
  const plan = needsOneQueue(demand) ? planFor({ ...demand, ordering: 'within-kind' }) : null;
  return plan?.design === 'two-lanes' ? plan : null;
}
