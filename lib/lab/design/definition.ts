import { demandSchema } from '../../planner/schema';
import { defineLab } from '../definition';
import type { RaceState } from '../race/state';

export const design = defineLab<RaceState>()({
  settings: demandSchema.prefault({}),
  tasks: ['lanes-met', 'one-topic-met'],
  measurements: () => ['urgent-p99'],
  runsAtOnce: () => 9,
});
