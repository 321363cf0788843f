import type { Demand } from './demand';

/** Over this long a period, a quota is first taken as an amount to spend at will. */
const LONG_PERIOD_SECONDS = 3_600;
/** Random arrivals stay within this many standard deviations in 99 periods of 100. */
const SIGMAS = 2.33;

/** One way to stay within a quota. */
export interface QuotaUse {
  /** Has no quota if calls need no pacing, and has one part of the burst if that is split. */
  demand: Demand;
  /** The burst goes in this many parts, one in each of the quota's periods. */
  parts: number;
}

/** The calls that one period allows. */
export function allowanceOf({ quotaPerSecond, quotaPeriodSeconds }: Demand): number {
  return (quotaPerSecond ?? Infinity) * quotaPeriodSeconds;
}

export function steadyMailsPerPeriod(demand: Demand): number {
  return (demand.urgentPerSecond + demand.bulkPerSecond) * demand.quotaPeriodSeconds;
}

/** In order of preference. It assumes at most one burst in a period. */
export function quotaUses(demand: Demand): QuotaUse[] {
  const { burst, burstDeadlineSeconds, quotaPerSecond, quotaPeriodSeconds: period } = demand;
  const paced = { demand, parts: 1 };
  const steady = steadyMailsPerPeriod(demand);
  const room = Math.floor(allowanceOf(demand) - steady - SIGMAS * Math.sqrt(steady));
  if (quotaPerSecond === null || period <= 1 || room < Math.min(1, burst)) return [paced];

  const unpaced = { ...demand, quotaPerSecond: null };
  if (burst <= room) {
    const atWill = { demand: unpaced, parts: 1 };
    return period >= LONG_PERIOD_SECONDS ? [atWill, paced] : [paced, atWill];
  }
  const parts = Math.ceil(burst / room);
  const leftSeconds = Math.min(period, (burstDeadlineSeconds ?? Infinity) - (parts - 1) * period);
  const part = { ...unpaced, burst: Math.ceil(burst / parts), burstDeadlineSeconds: leftSeconds };
  return leftSeconds > 0 ? [paced, { demand: part, parts }] : [paced];
}
