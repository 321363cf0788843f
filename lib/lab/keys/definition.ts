import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { exactly } from '../measurement';
import { PARTITION_COUNTS, ROUTINGS, type KeysState } from './state';

export const keys = defineLab<KeysState>()({
  settings: NO_SETTINGS,
  actions: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('route'), routing: z.enum(ROUTINGS) }),
    z.strictObject({ type: z.literal('skew'), on: z.boolean() }),
  ]),
  tasks: ['hot-key-lags', 'no-key', 'empty-key', 'custom-spreads'],
  measurements: () => exactly(...PARTITION_COUNTS.map((count) => `busiest-of-${count}-percent`)),
  runsAtOnce: () => 7,
});
