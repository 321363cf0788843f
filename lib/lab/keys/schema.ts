import { z } from 'zod';
import type { LabContract } from '../contract';
import { KEYS_TASKS, PARTITION_COUNTS, ROUTINGS } from './state';

const actionSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('route'), routing: z.enum(ROUTINGS) }),
  z.strictObject({ type: z.literal('skew'), on: z.boolean() }),
]);

export type KeysAction = z.output<typeof actionSchema>;

export const keysContract: LabContract = {
  actionSchema,
  tasks: KEYS_TASKS,
  measurements: () => PARTITION_COUNTS.map((count) => `busiest-of-${count}-percent`),
};
