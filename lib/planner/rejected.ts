import { formatApproximately as about, formatCount, formatSpan, plural } from '../lab/format';
import { hasBulk, needsOneQueue } from './demand';
import {
  capacityPerSecond,
  drainMs,
  sharesOf,
  urgentQueue,
  urgentWaitMs,
  type Candidate,
} from './estimate';
import { sentences, spellBurst, spellExcess, spellTroubles } from './phrases';
import type { Plan } from './plan';
import { slotMs } from './queueing';

export interface Rejection {
  option: string;
  reason: string;
}

/** The plainest sum that shows why one topic does not work, or else the bound that does. */
function shortfallOf(oneTopic: Candidate): string {
  const { demand, margin, workers, urgent } = oneTopic;
  const { burst, targetMs, burstDeadlineSeconds } = demand;
  const [boundMs, capacity] = [urgentWaitMs(oneTopic, margin), capacityPerSecond(oneTopic)];
  const behindBurstMs = (1_000 * burst) / capacity;
  // Mail may go ahead of its turn, and then the bound is below this sum.
  if (targetMs < behindBurstMs && 0.9 * behindBurstMs <= boundMs && boundMs > targetMs)
    return `urgent mail behind ${spellBurst(oneTopic)} waits about ${formatCount(burst)} ÷ ${about(capacity)} a second = ${spellExcess(behindBurstMs, 'target', targetMs)}`;
  if (boundMs === Infinity) {
    const [, share] = sharesOf(urgent, workers - margin.workersLost);
    const queue = urgentQueue(oneTopic, share, margin.slowdown);
    return `it falls behind${spellTroubles(oneTopic, false)}: the fullest worker gets ${about(queue.perSecond)} a second, and can send ${about(1_000 / slotMs(queue))}`;
  }
  if (boundMs > targetMs)
    return `the upper bound on an urgent wait${spellTroubles(oneTopic)} is ${spellExcess(boundMs, 'target', targetMs)}`;
  return `the upper bound on clearing ${spellBurst(oneTopic)} is ${spellExcess(drainMs(oneTopic), 'deadline', 1_000 * (burstDeadlineSeconds ?? Infinity))}`;
}

function whyNotOneTopic({ demand, workers, rival, quota }: Plan, oneTopic: Candidate): string {
  const { existingPartitions } = demand;
  const isGrown = rival && existingPartitions && rival.bulk.partitions > existingPartitions;
  return sentences(
    `With the same ${workers > 1 ? plural(workers, 'worker') : 'worker'}, ${shortfallOf(oneTopic)}.`,
    rival
      ? `For the same margin it would take ${plural(rival.workers, 'worker')}${isGrown ? `, and your topic grown to ${plural(rival.bulk.partitions, 'partition')}` : ''}.`
      : `The tool finds no number of workers that gives it the same margin${quota ? ' at the quota’s pace' : ''}.`,
  );
}

function whyNotTwoLanes(plan: Plan): string {
  const { demand, workers, bulk, margin } = plan;
  if (!hasBulk(demand)) return 'There is no bulk mail to keep apart.';
  const lanes = plan.forbiddenLanes ?? plan.rival;
  const gains = [
    lanes &&
      lanes.workers < workers &&
      `take ${plural(lanes.workers, 'worker')} to this plan’s ${formatCount(workers)}`,
    lanes?.bulk.partitions === demand.existingPartitions &&
      bulk.partitions !== demand.existingPartitions &&
      'leave your topic’s partitions as they are',
  ]
    .filter(Boolean)
    .join(', and ');
  if (needsOneQueue(demand))
    return `Two topics keep no order between them, and you need that order.${gains && ` Without it, two lanes would ${gains}.`}`;
  return `In one topic the upper bound on an urgent wait${spellTroubles(plan)} is ${formatSpan(urgentWaitMs(plan, margin))}, within ${formatSpan(demand.targetMs)}. Two lanes are more to operate${gains && `, though they would ${gains}`}.`;
}

/** The closest rival, whose reason is the reason for the plan. */
export function rejectedRival(plan: Plan): Rejection {
  return plan.oneTopicOfSameSize
    ? { option: 'One topic', reason: whyNotOneTopic(plan, plan.oneTopicOfSameSize) }
    : { option: 'Two lanes', reason: whyNotTwoLanes(plan) };
}
