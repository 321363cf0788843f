import { z } from 'zod';
import { defineLab } from '../definition';
import { FAULTS, measurementOf, STAGES, type FaultsState } from './state';

export const faults = defineLab<FaultsState>()({
  settings: z.strictObject({ fault: z.enum(FAULTS).default('shared-quota') }).prefault({}),
  actions: z.strictObject({ type: z.literal('stage'), stage: z.enum(STAGES) }),
  tasks: ['broken', 'fixed'],
  measurements: ({ fault }) => [measurementOf(fault)],
  runsAtOnce: () => 20,
});
