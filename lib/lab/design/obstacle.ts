import { formatApproximately as about, formatCount, formatSpan } from '../format';
import { allowanceOf, steadyMailsPerPeriod } from './allowance';
import type { Demand } from './demand';
import { spellPeriod, spellQuota } from './fields';
import { BEST_CASE } from './margin';
import { planFor } from './plan';

function whyQuotaIsTooSmall(demand: Demand): string {
  const { burst, burstDeadlineSeconds, urgentPerSecond, bulkPerSecond } = demand;
  const opening = `The quota of ${spellQuota(demand)} is too small`;
  const steady = urgentPerSecond + bulkPerSecond;
  const steadyMails = steadyMailsPerPeriod(demand);
  if (demand.quotaPeriodSeconds > 1 && steadyMails + burst > allowanceOf(demand)) {
    const ofBurst = burst > 0 ? `, and the burst has ${formatCount(burst)} more` : '';
    return `${opening}: ${about(steadyMails)} mails arrive steadily per ${spellPeriod(demand)}${ofBurst}.`;
  }
  if (steady >= (demand.quotaPerSecond ?? Infinity))
    return `${opening}: ${about(steady)} a second arrive steadily, so a backlog would grow for ever.`;
  if (burstDeadlineSeconds !== null && planFor({ ...demand, burstDeadlineSeconds: null }))
    return `${opening}: the burst needs ${about(burst / burstDeadlineSeconds)} a second, and urgent mail ${about(urgentPerSecond)} more.`;
  return `${opening}: urgent mails that come close together must wait their turn, for longer than the target.`;
}

/** Why a demand has no plan, and the field that is most to blame. */
export function obstacleTo(demand: Demand): { field: keyof Demand; reason: string } {
  const { targetMs, handlerMs, burst, burstDeadlineSeconds, quotaPerSecond, ordering } = demand;
  const leastMs = handlerMs + BEST_CASE.kafkaMs;
  const oneMail = `One mail takes ${formatSpan(handlerMs)}, and Kafka at least ${BEST_CASE.kafkaMs} ms`;
  if (targetMs < leastMs) {
    const reason = `${oneMail}, so even an empty lane misses a target of ${formatSpan(targetMs)}.`;
    return { field: 'targetMs', reason };
  }
  if (burst > 0 && burstDeadlineSeconds !== null && burstDeadlineSeconds * 1_000 < leastMs) {
    const reason = `${oneMail}, so no burst is cleared in ${formatSpan(burstDeadlineSeconds * 1_000)}, however many are sent at once.`;
    return { field: 'burstDeadlineSeconds', reason };
  }
  if (quotaPerSecond !== null && !planFor({ ...demand, ordering: 'none' }))
    return { field: 'quotaPerSecond', reason: whyQuotaIsTooSmall(demand) };
  const reason =
    ordering === 'total'
      ? 'One order for all mail means one partition and one mail at a time, which cannot get through this load in time.'
      : 'Order across kinds puts urgent and bulk mail in one queue, where the urgent mail waits too long.';
  return { field: 'ordering', reason };
}

/** For a reader who has typed no deadline: the example's must not make their own traffic impossible. */
export function withoutBorrowedDeadline<Given extends Demand>(
  given: Given,
  example: Demand,
): Given {
  const borrowed = { ...given, burstDeadlineSeconds: example.burstDeadlineSeconds };
  const traffic = ['urgentPerSecond', 'bulkPerSecond', 'burst'] as const;
  if (traffic.every((name) => given[name] === example[name]) || planFor(borrowed)) return borrowed;
  const without = { ...given, burstDeadlineSeconds: null };
  return planFor(without) ? without : borrowed;
}
