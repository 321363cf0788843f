import { z } from 'zod';
import type { LabContract } from '../contract';
import { GROWTH_TASKS } from './state';

const actionSchema = z.strictObject({ type: z.enum(['grow', 'shrink']) });

export type GrowthAction = z.output<typeof actionSchema>;

export const growthContract: LabContract = {
  actionSchema,
  tasks: GROWTH_TASKS,
  measurements: () => ['moved-percent'],
};
