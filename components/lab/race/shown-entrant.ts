import { byKind } from '@/lib/lab/kind';
import type { RaceDesign } from '@/lib/lab/race/design';
import { RACE_DESIGNS } from '@/lib/lab/race/designs';
import type { Entrant, Heat } from '@/lib/lab/race/heat';
import type { EntrantResult, RaceState } from '@/lib/lab/race/state';

/** An entrant's shape, which is known before a race, and its result, which is not. */
export interface ShownEntrant extends Entrant {
  design: RaceDesign;
  result: EntrantResult | undefined;
}

export function shownEntrants({ entrants }: Heat, state: RaceState | null): ShownEntrant[] {
  return entrants.map((entrant, index) => ({
    ...entrant,
    design: RACE_DESIGNS[entrant.id]({
      topic: 'email',
      workerCounts: byKind((kind) => entrant.crews[kind].count),
    }),
    result: state?.results[index],
  }));
}
