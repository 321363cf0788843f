import { DESIGNS } from './designs';
import type { LanesSettings } from './definition';

/** The first lane that urgent mail alone outgrows, so that it queues with no backlog. */
export function overloadedLane(
  settings: LanesSettings,
): { name: string; capacityPerSecond: number } | undefined {
  return settings.designs
    .map((id) => DESIGNS[id](settings))
    .flatMap((design) =>
      design.lanes.filter(({ topic }) => topic === design.route(settings.urgentClient).topic),
    )
    .map(({ name, capacityShare }) => ({
      name,
      capacityPerSecond: capacityShare * settings.capacityPerSecond,
    }))
    .find(({ capacityPerSecond }) => capacityPerSecond < settings.urgentPerSecond);
}
