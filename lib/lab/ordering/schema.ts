import { z } from 'zod';
import type { LabContract } from '../contract';
import { LAYOUT_IDS } from './layouts';
import { ORDERING_TASKS } from './state';

const actionSchema = z.strictObject({
  type: z.literal('send'),
  pace: z.enum(['burst', 'trickle']),
});

export type OrderingAction = z.output<typeof actionSchema>;

export const orderingContract: LabContract = {
  actionSchema,
  tasks: ORDERING_TASKS,
  measurements: () => LAYOUT_IDS.map((id) => `${id}.late-per-user-percent`),
};
