import { z } from 'zod';
import { defineLab } from '../definition';
import { clearOf } from '../measurement';
import { LATE_MS } from '../round';
import { SHARE_TROUBLES, type ShareState } from './state';

export const share = defineLab<ShareState>()({
  settings: z.strictObject({ trouble: z.enum(SHARE_TROUBLES).default('backlog') }),
  tasks: ['shared', 'reordered', 'reset-waited', 'passed-stuck', 'dead-lettered'],
  measurements: ({ trouble }) => [
    trouble === 'backlog'
      ? { names: ['reset-wait'], kind: 'time', isSettled: clearOf(LATE_MS), task: 'reset-waited' }
      : // The broker gives up after a count of deliveries, however long they take.
        { names: ['deliveries-of-stuck'], kind: 'count', isSettled: () => true },
  ],
  runsAtOnce: () => 5,
  needsOwnBroker: true,
});
