import { formatApproximately as about, formatCount, formatSpan } from '../lab/format';
import { allowanceOf, steadyMailsPerPeriod } from './allowance';
import { needsOneQueue, type Demand } from './demand';
import { spellPeriod, spellQuota } from './fields';
import { BEST_CASE } from './margin';
import { sentences, spellExcess } from './phrases';
import { canMeet } from './plan';

export interface Obstacle {
  /** The field that is most to blame. */
  field: keyof Demand;
  reason: string;
  /** Whether a sum rules the demand out. If not, only the upper bounds miss it. */
  isCertain: boolean;
}

const BY_BOUNDS = 'That is by upper bounds, so a real system might just get by.';

function ofOneMail(demand: Demand): Obstacle | null {
  const { targetMs, handlerMs, burst } = demand;
  const deadlineMs = 1_000 * (demand.burstDeadlineSeconds ?? Infinity);
  const leastMs = handlerMs + BEST_CASE.kafkaMs;
  const oneMail = `One mail takes ${formatSpan(handlerMs)} to send + ${BEST_CASE.kafkaMs} ms for Kafka =`;
  if (targetMs < leastMs) {
    const reason = `${oneMail} ${spellExcess(leastMs, 'target', targetMs)}, so even an empty lane misses it.`;
    return { field: 'targetMs', reason, isCertain: true };
  }
  if (burst === 0 || deadlineMs >= leastMs) return null;
  const reason = `${oneMail} ${spellExcess(leastMs, 'deadline', deadlineMs)}, however many are sent at once.`;
  return { field: 'burstDeadlineSeconds', reason, isCertain: true };
}

/** The sum that shows a quota to be too small, if there is one. */
function excessOverQuota(demand: Demand): string | null {
  const { burst, urgentPerSecond, quotaPeriodSeconds: period } = demand;
  const seconds = demand.burstDeadlineSeconds ?? Infinity;
  const steady = steadyMailsPerPeriod(demand);
  const arrivals = `${about(steady)} mails arrive steadily per ${period > 1 ? spellPeriod(demand) : 'second'}`;
  if (steady >= allowanceOf(demand)) return `${arrivals}, so a backlog would grow for ever`;
  // A period's calls may all go at once, and in a short period steady bulk mail can wait.
  const others = period > 1 ? steady : urgentPerSecond;
  if (burst <= Math.ceil(seconds / period) * (allowanceOf(demand) - others)) return null;
  const deadline = formatSpan(1_000 * seconds);
  return period > 1
    ? `${arrivals}, and the burst has ${formatCount(burst)} more to send within ${deadline}`
    : `the burst needs ${formatCount(burst)} ÷ ${deadline} = ${about(burst / seconds)} a second, and urgent mail ${about(urgentPerSecond)} more`;
}

/** For a demand that cannot be met even with no order to keep. */
function ofQuota(demand: Demand): Obstacle {
  const [field, quota] = ['quotaPerSecond' as const, `The quota of ${spellQuota(demand)}`];
  const excess = excessOverQuota(demand);
  if (excess) return { field, reason: `${quota} is too small: ${excess}.`, isCertain: true };
  const cause = canMeet({ ...demand, burstDeadlineSeconds: null })
    ? 'to keep both the target and the burst’s deadline'
    : 'for urgent mails that come close together, which may wait their turn for longer than the target';
  return { field, reason: `${quota} leaves too little ${cause}. ${BY_BOUNDS}`, isCertain: false };
}

/** The sum that shows one queue of this capacity to be too slow, if there is one. */
function excessInOneQueue(demand: Demand, perSecond: number): string | null {
  const { urgentPerSecond, bulkPerSecond, burst, targetMs } = demand;
  const deadlineMs = 1_000 * (demand.burstDeadlineSeconds ?? Infinity);
  if (urgentPerSecond + bulkPerSecond >= perSecond)
    return `But ${about(urgentPerSecond + bulkPerSecond)} a second arrive steadily, so a backlog would grow for ever.`;
  const burstMs = (1_000 * burst) / perSecond;
  const sum = `${formatCount(burst)} ÷ ${about(perSecond)} a second =`;
  if (burstMs > targetMs)
    return `Urgent mail behind the burst waits about ${sum} ${spellExcess(burstMs, 'target', targetMs)}.`;
  if (burstMs <= deadlineMs) return null;
  return `The burst takes about ${sum} ${spellExcess(burstMs, 'deadline', deadlineMs)}.`;
}

function ofOrdering(demand: Demand): Obstacle {
  const { ordering, handlerMs, quotaPerSecond, quotaPeriodSeconds, burst } = demand;
  const fitsOnePeriod = burst <= allowanceOf(demand);
  const isPaced = quotaPeriodSeconds === 1 || !fitsOnePeriod;
  const byQuota = (isPaced ? quotaPerSecond : null) ?? Infinity;
  const bySender = ordering === 'total' ? 1_000 / handlerMs : Infinity;
  const limit =
    byQuota < bySender
      ? `, which the quota holds to ${about(byQuota)} a second`
      : ordering === 'total' &&
        `, which is 1 ÷ ${formatSpan(handlerMs)} = ${about(bySender)} a second`;
  const queue =
    ordering === 'total'
      ? 'One order for all mail means one mail at a time'
      : 'Order across kinds puts urgent and bulk mail in one queue';
  const excess = excessInOneQueue(demand, Math.min(byQuota, bySender));
  const doubt = `With the mail that bunches up by chance, that may be too slow. ${BY_BOUNDS}`;
  const mayGoAtOnce = excess !== null && fitsOnePeriod && !excessInOneQueue(demand, bySender);
  const reason = sentences(
    `${queue}${limit || ''}.`,
    excess ?? doubt,
    mayGoAtOnce && 'That is with evenly paced calls. Your provider may take the burst faster.',
  );
  return { field: 'ordering', reason, isCertain: excess !== null && !mayGoAtOnce };
}

/** Why a demand has no plan. A sum that rules it out comes before a bound that misses it. */
export function obstacleTo(demand: Demand): Obstacle {
  const [ofMail, unordered] = [ofOneMail(demand), { ...demand, ordering: 'none' as const }];
  if (ofMail) return ofMail;
  if (demand.quotaPerSecond === null || canMeet(unordered)) return ofOrdering(demand);
  const quota = ofQuota(unordered);
  const order = needsOneQueue(demand) && ofOrdering(demand);
  return !quota.isCertain && order && order.isCertain ? order : quota;
}
