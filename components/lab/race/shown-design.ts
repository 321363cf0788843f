import type { Design } from '@/lib/lab/design';
import type { DesignPlan } from '@/lib/lab/designs';
import { racingDesign, type RacePlan } from '@/lib/lab/race/plan';
import type { DesignResult, RaceState } from '@/lib/lab/race/state';

/** A design's shape, which is known before a race, and its result, which is not. */
export interface ShownDesign extends DesignPlan {
  design: Design;
  result: DesignResult | undefined;
}

export function shownDesigns({ designs }: RacePlan, state: RaceState | null): ShownDesign[] {
  return designs.map((plan, index) => ({
    ...plan,
    design: racingDesign(plan),
    result: state?.results[index],
  }));
}

export function disturbanceOf(state: RaceState | null): string | undefined {
  return state?.results.find(({ disturbance }) => disturbance)?.disturbance;
}
