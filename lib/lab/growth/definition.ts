import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { exactly } from '../measurement';
import type { GrowthState } from './state';

export const growth = defineLab<GrowthState>()({
  settings: NO_SETTINGS,
  actions: z.strictObject({ type: z.enum(['grow', 'shrink']) }),
  tasks: ['grown', 'overtaken', 'shrink-refused'],
  measurements: () => exactly('moved-percent'),
  runsAtOnce: () => 15,
  needsOwnBroker: true,
});
