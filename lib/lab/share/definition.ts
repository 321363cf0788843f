import { z } from 'zod';
import { defineLab } from '../definition';
import { SHARE_TROUBLES, type ShareState } from './state';

export const share = defineLab<ShareState>()({
  settings: z.strictObject({ trouble: z.enum(SHARE_TROUBLES).default('backlog') }).prefault({}),
  tasks: ['shared', 'reordered', 'reset-waited', 'passed-stuck', 'dead-lettered'],
  measurements: ({ trouble }) => [trouble === 'backlog' ? 'reset-wait' : 'deliveries-of-stuck'],
  runsAtOnce: () => 5,
  needsOwnBroker: true,
});
