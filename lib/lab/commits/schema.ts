import { z } from 'zod';
import type { LabContract } from '../contract';
import { COMMITS_TASKS, TROUBLES } from './state';

export const commitsSettingsSchema = z.strictObject({
  /** Which controls the panel offers. */
  controls: z.enum(['failures', 'crashes']).default('failures'),
});

const actionSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('send'), trouble: z.enum(TROUBLES) }),
  z.strictObject({ type: z.literal('provider-failing'), on: z.boolean() }),
  z.strictObject({ type: z.literal('honour-keys'), on: z.boolean() }),
  z.strictObject({ type: z.literal('replay') }),
]);

export type CommitsAction = z.output<typeof actionSchema>;

export const commitsContract: LabContract = {
  actionSchema,
  tasks: COMMITS_TASKS,
  measurements: () => ['policies-at-lag-zero', 'policies-that-duplicated'],
};
