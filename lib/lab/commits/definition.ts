import { z } from 'zod';
import { defineLab } from '../definition';
import { exactly } from '../measurement';
import { TROUBLES, type CommitsState } from './state';

const TASKS_BY_CONTROLS = {
  failures: ['lost-at-lag-zero', 'replayed', 'poison-blocks'],
  crashes: ['crash-loses', 'crash-duplicates', 'key-prevents-duplicate', 'key-ignored'],
} as const;

export const commits = defineLab<CommitsState>()({
  settings: z.strictObject({ controls: z.enum(['failures', 'crashes']).default('failures') }),
  actions: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('send'), trouble: z.enum(TROUBLES) }),
    z.strictObject({ type: z.literal('provider-failing'), on: z.boolean() }),
    z.strictObject({ type: z.literal('honour-keys'), on: z.boolean() }),
    z.strictObject({ type: z.literal('replay') }),
  ]),
  tasks: Object.values(TASKS_BY_CONTROLS).flat(),
  lastTasks: ({ controls }) => [...TASKS_BY_CONTROLS[controls]],
  measurements: () => exactly('policies-at-lag-zero', 'policies-that-duplicated'),
  runsAtOnce: () => 9,
});
