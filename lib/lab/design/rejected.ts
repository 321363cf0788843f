import { formatApproximately as about, formatCount, formatSpan, plural } from '../format';
import { capacityPerSecond } from '../pace';
import type { Demand } from './demand';
import {
  forbiddenLanes,
  lanesOf,
  needsOneQueue,
  planOneTopic,
  planTwoLanes,
  workerCount,
  type Plan,
} from './plan';
import { worstWaitMs } from './queueing';

export interface Rejection {
  option: string;
  reason: string;
}

function whyNotOneTopic(demand: Demand, plan: Plan): string {
  const capacity = lanesOf(plan).reduce((sum, { workers }) => sum + capacityPerSecond(workers), 0);
  const rival = planOneTopic(demand);
  const cure = rival
    ? `To meet the target it would need ${plural(workerCount(rival), 'worker')}, not ${formatCount(workerCount(plan))}.`
    : 'No number of workers within the limits makes it meet the target.';
  if (demand.burst === 0)
    return `All the workers would have to be idle enough for urgent mail. ${cure}`;
  return `With the same capacity, urgent mail behind the burst waits about ${formatCount(demand.burst)} ÷ ${about(capacity)} a second = ${formatSpan((demand.burst / capacity) * 1_000)}. ${cure}`;
}

function whyNotTwoLanes(demand: Demand, plan: Plan): string {
  if (needsOneQueue(demand)) {
    const lanes = forbiddenLanes(demand);
    const price = lanes
      ? ` Without it, two lanes would take ${formatCount(workerCount(lanes))} workers to this plan’s ${formatCount(workerCount(plan))}.`
      : '';
    return `Two topics keep no order between them, and you need that order.${price}`;
  }
  const rival = planTwoLanes(demand);
  const wait = formatSpan(worstWaitMs(plan.urgent.workers, plan.urgent.load));
  const saving = rival
    ? `, and would take ${plural(workerCount(rival), 'worker')} to this plan’s ${formatCount(workerCount(plan))}`
    : '';
  return `Urgent mail is estimated to wait up to ${wait} in one topic. A second lane is more to operate${saving}.`;
}

/** The first is the closest rival, and its reason is the reason for the plan. */
export function rejectedOptions(demand: Demand, plan: Plan): [Rejection, ...Rejection[]] {
  return [
    plan.design === 'two-lanes'
      ? { option: 'One topic', reason: whyNotOneTopic(demand, plan) }
      : { option: 'Two lanes', reason: whyNotTwoLanes(demand, plan) },
    {
      option: 'One consumer on two topics',
      reason: 'Urgent mail waits for all the bulk mail that the consumer has already fetched.',
    },
    { option: 'Strict priority', reason: 'A flood of urgent mail stops bulk mail altogether.' },
    {
      option: 'Weighted shares',
      reason:
        'They lend idle capacity, at the price of a scheduler in every worker. Reconsider them if urgent mail outgrows its peak here.',
    },
    {
      option: 'Bucket priority',
      reason:
        'It reserves capacity as lanes do, but every producer needs a custom partitioner and every consumer a custom assigner.',
    },
  ];
}
