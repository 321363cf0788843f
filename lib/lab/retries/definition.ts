import { z } from 'zod';
import { defineLab } from '../definition';
import { RETRY_POLICIES, RETRY_TROUBLES, type RetriesState } from './state';

export const retries = defineLab<RetriesState>()({
  settings: z.strictObject({ trouble: z.enum(RETRY_TROUBLES).default('recipient') }).prefault({}),
  tasks: ['blocked', 'overtaken', 'outlasted'],
  measurements: ({ trouble }) =>
    RETRY_POLICIES.map(
      (policy) => `${policy}.${trouble === 'recipient' ? 'others-late' : 'refused-calls'}`,
    ),
  runsAtOnce: () => 25,
});
