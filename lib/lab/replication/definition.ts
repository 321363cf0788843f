import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { BROKER_IDS, type ReplicationState } from './state';

export const replication = defineLab<ReplicationState>()({
  settings: NO_SETTINGS,
  actions: z.strictObject({
    type: z.enum(['stop', 'kill', 'start']),
    broker: z.literal(BROKER_IDS),
  }),
  tasks: ['failed-over', 'went-dark', 'refused', 'recovered'],
  measurements: () => ['pause-after-kill'],
  runsAtOnce: () => 2,
  isExclusive: true,
  needsOwnBroker: true,
});
