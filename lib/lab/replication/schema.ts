import { z } from 'zod';
import type { LabContract } from '../contract';
import { BROKER_IDS, REPLICATION_TASKS } from './state';

const actionSchema = z.strictObject({
  type: z.enum(['stop', 'kill', 'start']),
  broker: z.literal(BROKER_IDS),
});

export type ReplicationAction = z.output<typeof actionSchema>;

export const replicationContract: LabContract = {
  actionSchema,
  tasks: REPLICATION_TASKS,
  measurements: () => ['pause-after-kill'],
};
