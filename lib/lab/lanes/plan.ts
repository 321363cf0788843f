import type { Design } from '../design';
import { designOf, type DesignId, type DesignPlan } from '../designs';
import type { Kind } from '../kind';
import type { Lane } from '../lane';
import { capacityPerSecond, type WorkerPlan } from '../pace';
import type { LanesSettings } from './definition';

export const LANES_DESIGN_IDS = [
  'one-topic',
  'priority-field',
  'more-partitions',
  'two-lanes',
] as const satisfies DesignId[];

export interface NamedLane extends Lane {
  name: string;
  capacityPerSecond: number;
}

/** A mail takes as long in every design. A share of the capacity only spaces the mails out. */
export function planOf(id: DesignId, settings: LanesSettings): DesignPlan {
  const handlerMs = 1_000 / settings.capacityPerSecond;
  const { urgentShare } = settings;
  const at = (share: number, count = 1): WorkerPlan => ({
    count,
    handlerMs,
    slotMs: handlerMs / share,
  });
  if (id === 'two-lanes')
    return { id, workers: { urgent: at(urgentShare), bulk: at(1 - urgentShare) } };
  return { id, workers: { urgent: at(1, 0), bulk: at(1, id === 'more-partitions' ? 4 : 1) } };
}

export type PlannedDesign = Omit<Design, 'lanes'> & { lanes: [NamedLane, ...NamedLane[]] };

export function plannedDesign(id: DesignId, settings: LanesSettings): PlannedDesign {
  const plan = planOf(id, settings);
  const design = designOf(plan, settings);
  const planned = (lane: Lane, name: string, kind: Kind): NamedLane => ({
    ...lane,
    name,
    capacityPerSecond: capacityPerSecond(plan.workers[kind]),
  });
  const [first, second] = design.lanes;
  if (!second) return { ...design, lanes: [planned(first, 'Shared topic', 'bulk')] };
  return {
    ...design,
    lanes: [planned(first, 'High lane', 'urgent'), planned(second, 'Normal lane', 'bulk')],
  };
}

/** The first lane that urgent mail alone outgrows, so that it queues with no backlog. */
export function overloadedLane(settings: LanesSettings): NamedLane | undefined {
  const clientId = settings.urgentClient;
  return settings.designs
    .map((id) => plannedDesign(id, settings))
    .flatMap(({ lanes, route }) => lanes.filter(({ topic }) => topic === route({ clientId }).topic))
    .find((lane) => Math.round(lane.capacityPerSecond) < settings.urgentPerSecond);
}
