import { z } from 'zod';
import type { LabContract } from '../contract';
import { GROUPS_TASKS, MAX_WORKERS } from './state';

const actionSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('add-worker') }),
  z.strictObject({ type: z.literal('remove-worker') }),
  z.strictObject({ type: z.literal('burst') }),
  z.strictObject({ type: z.literal('flow'), on: z.boolean() }),
]);

export type GroupsAction = z.output<typeof actionSchema>;

export const groupsContract: LabContract = {
  actionSchema,
  tasks: GROUPS_TASKS,
  measurements: () => Array.from({ length: MAX_WORKERS }, (_, at) => `flat-out-with-${at + 1}`),
};
