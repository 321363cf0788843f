import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { BROKER_IDS, type ReplicationState } from './state';

/** The conclusion is that writes go on by themselves within seconds. */
const LONGEST_PAUSE_MS = 10_000;

export const replication = defineLab<ReplicationState>()({
  settings: NO_SETTINGS,
  actions: z.strictObject({
    type: z.enum(['stop', 'kill', 'start']),
    broker: z.literal(BROKER_IDS),
  }),
  tasks: ['failed-over', 'went-dark', 'refused', 'recovered'],
  measurements: () => [
    {
      names: ['pause-after-kill'],
      kind: 'time',
      needsSpareCpu: true,
      isSettled: ({ most }) => most < LONGEST_PAUSE_MS,
    },
  ],
  runsAtOnce: () => 2,
  isExclusive: true,
  needsOwnBroker: true,
});
