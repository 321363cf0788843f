import type { Demand } from './demand';
import { AS_PLANNED, meetsTarget, urgentWaitMs, type Plan } from './estimate';
import { FULL_MARGIN } from './margin';
import { forbiddenLanes, isTight } from './plan';

export function headlineOf(demand: Demand, { design }: Plan): string {
  if (design === 'two-lanes') return 'Use two lanes';
  return forbiddenLanes(demand) ? 'Your ordering needs one topic' : 'One topic is enough';
}

/** What the plan withstands, or for a tight one, what it does not. */
export function marginOf(demand: Demand, plan: Plan): string {
  if (!isTight(plan))
    return 'Urgent mail still meets its target with one worker gone, and the provider half as slow again.';
  const { slowdown, workersLost, kafkaMs } = FULL_MARGIN;
  const misses = [
    !meetsTarget(plan, { ...AS_PLANNED, workersLost }) && 'one worker is gone',
    !meetsTarget(plan, { ...AS_PLANNED, slowdown }) && 'the provider is half as slow again',
    urgentWaitMs(plan, AS_PLANNED) - plan.margin.kafkaMs + kafkaMs > demand.targetMs &&
      `Kafka takes ${kafkaMs} ms`,
  ].filter(Boolean);
  const lack =
    misses.length > 0
      ? `Urgent mail misses its target if ${misses.join(', or if ')}.`
      : plan.quota
        ? 'There is almost no quota to spare, so a backlog clears slowly.'
        : 'It does not withstand two troubles at once, and a backlog clears slowly.';
  return `This demand is tight: it can be met, but only without the usual margin. ${lack}`;
}
