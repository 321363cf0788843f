import { range } from 'd3-array';
import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { flatOutMeasurement, MAX_WORKERS, WORKER_PER_SECOND, type GroupsState } from './state';

export const groups = defineLab<GroupsState>()({
  settings: NO_SETTINGS,
  actions: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('add-worker') }),
    z.strictObject({ type: z.literal('remove-worker') }),
    z.strictObject({ type: z.literal('burst') }),
    z.strictObject({ type: z.literal('flow'), on: z.boolean() }),
  ]),
  tasks: ['all-busy', 'one-idle', 'taken-over', 'all-accounted'],
  measurements: () =>
    range(1, MAX_WORKERS + 1).map((count) => ({
      names: [flatOutMeasurement(count)],
      kind: 'rate',
      // The conclusion is how many workers' worth the group sends.
      isSettled: ({ least, most }) =>
        Math.round(least / WORKER_PER_SECOND) === Math.round(most / WORKER_PER_SECOND),
    })),
  runsAtOnce: () => 15,
});
