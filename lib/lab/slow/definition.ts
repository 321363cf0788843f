import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { exactly } from '../measurement';
import { REMEDIES, type SlowState } from './state';

export const slow = defineLab<SlowState>()({
  settings: NO_SETTINGS,
  actions: z.strictObject({ type: z.literal('try'), remedy: z.enum(REMEDIES) }),
  tasks: ['looped', ...REMEDIES],
  measurements: () => exactly('lag-after-three-sends'),
  runsAtOnce: () => 25,
  needsOwnBroker: true,
});
