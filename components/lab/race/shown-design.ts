import type { Design } from '@/lib/lab/design';
import type { DesignPlan } from '@/lib/lab/designs';
import { plural } from '@/lib/lab/format';
import type { DesignResult, RaceState } from '@/lib/lab/race/state';

/** A design's shape, which is known before a race, and its result, which is not. */
export interface ShownDesign extends DesignPlan {
  title: string;
  /** Such as "2 topics, 1 group". */
  shape: string;
  result: DesignResult | undefined;
}

/** @param build is the caller's, so that a page loads only the designs that it can show */
export function shownDesigns(
  plans: DesignPlan[],
  state: RaceState | null,
  build: (plan: DesignPlan) => Design,
): ShownDesign[] {
  return plans.map((plan, index) => {
    const { title, lanes } = build(plan);
    const groupCount = new Set(lanes.map(({ groupId }) => groupId)).size;
    const shape = `${plural(lanes.length, 'topic')}, ${plural(groupCount, 'group')}`;
    return { ...plan, title, shape, result: state?.results[index] };
  });
}

export function disturbanceOf(state: RaceState | null): string | undefined {
  return state?.results.find(({ disturbance }) => disturbance)?.disturbance;
}
