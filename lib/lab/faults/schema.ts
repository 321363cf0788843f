import { z } from 'zod';
import type { LabContract } from '../contract';
import { FAULTS, FAULTS_TASKS, STAGES } from './state';

export const faultsSettingsSchema = z.strictObject({
  fault: z.enum(FAULTS).default('shared-quota'),
});

const actionSchema = z.strictObject({ type: z.literal('stage'), stage: z.enum(STAGES) });

export type FaultsSettings = z.output<typeof faultsSettingsSchema>;
export type FaultsAction = z.output<typeof actionSchema>;

export const faultsContract: LabContract<FaultsSettings> = {
  actionSchema,
  tasks: FAULTS_TASKS,
  measurements: ({ fault }) => {
    if (fault === 'shared-group') return ['sent-percent'];
    return [fault === 'key-in-both' ? 'wrong-percent' : 'wait-when-broken'];
  },
};
