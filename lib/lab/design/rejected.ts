import { formatApproximately as about, formatCount, formatSpan, plural } from '../format';
import { needsOneQueue, type Demand } from './demand';
import { AS_PLANNED, capacityPerSecond, urgentWaitMs, type Plan } from './estimate';
import { forbiddenLanes, rivalOf } from './plan';

export interface Rejection {
  option: string;
  reason: string;
}

function whyNotOneTopic(plan: Plan): string {
  const { burst } = plan.demand;
  const [rival, capacity] = [rivalOf(plan), capacityPerSecond(plan)];
  const cure = rival
    ? `To meet the target with the same margin it would need ${plural(rival.workers, 'worker')}, not ${formatCount(plan.workers)}.`
    : 'No number of workers makes it meet the target with the same margin.';
  if (burst === 0) return `Urgent mail would queue among the steady bulk mail. ${cure}`;
  return `With the same capacity, urgent mail behind the burst waits about ${formatCount(burst)} ÷ ${about(capacity)} a second = ${formatSpan((burst / capacity) * 1_000)}. ${cure}`;
}

function whyNotTwoLanes(demand: Demand, plan: Plan): string {
  const rival = needsOneQueue(demand) ? forbiddenLanes(demand) : rivalOf(plan);
  const saving =
    rival &&
    rival.workers < plan.workers &&
    `would take ${plural(rival.workers, 'worker')} to this plan’s ${formatCount(plan.workers)}`;
  if (needsOneQueue(demand))
    return `Two topics keep no order between them, and you need that order.${saving ? ` Without it, two lanes ${saving}.` : ''}`;
  return `Urgent mail is estimated to wait up to ${formatSpan(urgentWaitMs(plan, AS_PLANNED))} in one topic. A second lane is more to operate${saving ? `, and ${saving}` : ''}.`;
}

/** The first is the closest rival, and its reason is the reason for the plan. */
export function rejectedOptions(demand: Demand, plan: Plan): [Rejection, ...Rejection[]] {
  return [
    plan.design === 'two-lanes'
      ? { option: 'One topic', reason: whyNotOneTopic(plan) }
      : { option: 'Two lanes', reason: whyNotTwoLanes(demand, plan) },
    {
      option: 'One consumer on two topics',
      reason: 'Urgent mail waits for all the bulk mail that the consumer has already fetched.',
    },
    { option: 'Strict priority', reason: 'A flood of urgent mail stops bulk mail altogether.' },
    {
      option: 'Weighted shares',
      reason:
        'They lend idle senders as well as idle quota, but then bulk calls that hang can take up every sender.',
    },
    {
      option: 'Bucket priority',
      reason:
        'It reserves capacity as lanes do, but every producer needs a custom partitioner and every consumer a custom assigner.',
    },
  ];
}
