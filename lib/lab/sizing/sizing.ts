const MAX_RUN_PARTITIONS = 12;
const MAX_RUN_PER_SECOND = 5_000;
const RUN_HANDLER_MS = { min: 1, max: 500 };
const MAX_RUN_OUTAGE_SECONDS = 5;
const MAX_RUN_CATCH_UP_SECONDS = 10;

export interface Workload {
  perSecond: number;
  handlerMs: number;
  outageSeconds: number;
  catchUpSeconds: number;
}

export interface Sizing {
  workerPerSecond: number;
  /** The arrivals, plus the outage's backlog spread over the time allowed. */
  neededPerSecond: number;
  partitions: number;
  /** The most partitions that cannot even keep up; 0 if one can. */
  tooFew: number;
}

/** 3 × 1.1 / 1.1 must round up to 3, and in floating point it would not. */
export const withoutNoise = (value: number): number => Number(value.toPrecision(12));
export const roundUp = (value: number): number => Math.ceil(withoutNoise(value));

export function size(demand: Workload): Sizing {
  const { perSecond, handlerMs, outageSeconds, catchUpSeconds } = demand;
  // #region size
  const workerPerSecond = 1_000 / handlerMs;
  const backlog = perSecond * outageSeconds;
  const neededPerSecond = perSecond + backlog / catchUpSeconds;
  const partitions = roundUp(neededPerSecond / workerPerSecond);
  // #endregion
  const tooFew = roundUp(perSecond / workerPerSecond) - 1;
  return { workerPerSecond, neededPerSecond, partitions, tooFew };
}

/** The partition counts that a run compares. */
export function countsToRun(demand: Workload): number[] {
  const { tooFew, partitions } = size(demand);
  return tooFew > 0 ? [tooFew, partitions] : [partitions];
}

/** Shortens the outage and the time allowed by one factor, which leaves the answer the same. */
export function shortened(demand: Workload): Workload {
  const { outageSeconds, catchUpSeconds } = demand;
  const factor = Math.min(
    1,
    MAX_RUN_OUTAGE_SECONDS / outageSeconds,
    MAX_RUN_CATCH_UP_SECONDS / catchUpSeconds,
  );
  return {
    ...demand,
    outageSeconds: outageSeconds * factor,
    catchUpSeconds: catchUpSeconds * factor,
  };
}

export function whyNotRunnable(demand: Workload): string | null {
  const { min, max } = RUN_HANDLER_MS;
  if (size(demand).partitions > MAX_RUN_PARTITIONS) {
    return `The lab runs up to ${MAX_RUN_PARTITIONS} partitions. Lower the rate to try the same shape smaller.`;
  }
  if (demand.perSecond > MAX_RUN_PER_SECOND) return 'The lab runs up to 5,000 mails a second.';
  if (demand.handlerMs < min || demand.handlerMs > max) {
    return `The lab runs mails that take from ${min} to ${max} ms.`;
  }
  return null;
}
