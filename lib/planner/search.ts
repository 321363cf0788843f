import type { QuotaUse } from './allowance';
import { hasBulk, needsOneQueue } from './demand';
import { sharesOf, works, type Candidate, type PlannedLane, type PlannedQuota } from './estimate';
import { BEST_CASE } from './margin';

/** With three each, a lost worker's partitions spread out, and there is room for more workers. */
const PARTITIONS_PER_WORKER = 3;
/** With fewer, a few calls that hang would stop a worker's lane. */
const MIN_SENDS_AT_ONCE = { urgent: 8, bulk: 4 };
/** Each lane is first offered at least this share of the quota, whatever the other needs. */
const FAIR_SHARE = 0.2;
/** More than any demand within the ranges needs. */
const MAX_WORKERS = 2 ** 44;

/** What is settled before the workers are counted. */
export interface Premises extends QuotaUse, Pick<Candidate, 'design' | 'margin'> {
  /** Null if the topic that carries bulk mail is new, or may grow. */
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

/** In order of preference: bulk mail gets what it needs, or less if the urgent target asks for that. */
function quotaSplits({ demand, design, margin }: Premises): (PlannedQuota | null)[] {
  const { quotaPerSecond, quotaPeriodSeconds, bulkPerSecond, burst } = demand;
  if (quotaPerSecond === null) return [null];
  const bulkNeedPerSecond = bulkPerSecond + burst / (demand.burstDeadlineSeconds ?? Infinity);
  return margin.usedShares.flatMap((usedShare) => {
    const usedPerSecond = quotaPerSecond * usedShare;
    const aheadMs = Math.floor(1_000 * quotaPeriodSeconds * (1 / usedShare - 1));
    const spare = 1 - bulkNeedPerSecond / usedPerSecond;
    const first = Math.min(1 - FAIR_SHARE, Math.max(FAIR_SHARE, spare));
    const shares =
      design === 'one-topic' ? [1] : [first, (first + 1) / 2, 1 - margin.leastBulkShare];
    return shares.map((urgentShare) => ({ usedPerSecond, urgentShare, aheadMs }));
  });
}

/** The candidate with as many sends open as its margin allows. */
function candidateOf(premises: Premises, workers: number, quota: PlannedQuota | null): Candidate {
  const { keptPartitions, ...settled } = premises;
  const { ordering, existingPartitions } = premises.demand;
  const lane = (name: PlannedLane['name'], partitions: number): PlannedLane =>
    ordering === 'total'
      ? { name, partitions: 1, sendsAtOnce: 1 }
      : { name, partitions, sendsAtOnce: premises.margin.maxSendsAtOnce };
  // A topic cannot lose partitions, so one that exists grows to a number that divides evenly.
  const each = Math.max(PARTITIONS_PER_WORKER, Math.ceil((existingPartitions ?? 0) / workers));
  const isShared = premises.design === 'one-topic';
  const bulk = lane(isShared ? 'Shared topic' : 'Normal lane', keptPartitions ?? workers * each);
  const urgent = isShared ? bulk : lane('High lane', workers * PARTITIONS_PER_WORKER);
  return { ...settled, workers, quota, bulk, urgent };
}

/** One for each way to split the quota, in order of preference. */
export function candidatesWith(premises: Premises, workers: number): Candidate[] {
  return quotaSplits(premises).map((quota) => candidateOf(premises, workers, quota));
}

/** Gives each lane twice the sends that it needs, and enough to use its quota when calls are slow. */
export function withFewerSends(candidate: Candidate): Candidate {
  const { demand, design, quota, margin, workers } = candidate;
  const sized = (kind: 'urgent' | 'bulk', quotaShare: number): PlannedLane => {
    const lane = candidate[kind];
    const needed = fewest(1, lane.sendsAtOnce, (sendsAtOnce) => {
      const smaller = { ...lane, sendsAtOnce };
      const lanes = design === 'one-topic' ? { urgent: smaller, bulk: smaller } : {};
      return works({ ...candidate, [kind]: smaller, ...lanes });
    });
    const perSecond = (quota?.usedPerSecond ?? 0) * quotaShare * sharesOf(lane, workers)[1];
    const forQuota = Math.ceil((perSecond * demand.handlerMs * margin.slowdown) / 1_000) + 1;
    const wanted = Math.max(MIN_SENDS_AT_ONCE[kind], 2 * needed, Math.min(forQuota, 8 * needed));
    return { ...lane, sendsAtOnce: Math.min(lane.sendsAtOnce, wanted) };
  };
  const urgent = sized('urgent', quota?.urgentShare ?? 1);
  return { ...candidate, urgent, bulk: design === 'one-topic' ? urgent : sized('bulk', 1) };
}

export function withFewestWorkers(premises: Premises): Candidate | null {
  const { demand, design, margin } = premises;
  if (design === 'two-lanes' && (needsOneQueue(demand) || !hasBulk(demand))) return null;
  const most = margin === BEST_CASE ? 1 : MAX_WORKERS;
  const isEnough = (count: number): boolean => works(candidateOf(premises, count, null));
  const least = fewest(margin.workersLost + 1, most, isEnough);
  if (!isEnough(least)) return null;
  // More workers split the quota finer, which lengthens the waits for it, so only a few more can help.
  for (
    let count = least;
    count <= Math.min(most, 1.5 * least + 1);
    count = Math.ceil(count * 1.1)
  ) {
    const candidate = candidatesWith(premises, count).find(works);
    if (candidate) return candidate;
  }
  return null;
}
