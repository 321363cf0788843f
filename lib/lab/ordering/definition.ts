import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { exactly } from '../measurement';
import { LAYOUT_IDS } from './layouts';
import type { OrderingState } from './state';

export const ordering = defineLab<OrderingState>()({
  settings: NO_SETTINGS,
  actions: z.strictObject({ type: z.literal('send'), pace: z.enum(['burst', 'trickle']) }),
  tasks: ['burst-handled', 'trickle-handled'],
  measurements: () => exactly(...LAYOUT_IDS.map((id) => `${id}.late-per-user-percent`)),
  runsAtOnce: () => 9,
});
