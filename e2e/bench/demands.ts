import type { Demand } from '@/lib/planner/demand';
import { EXAMPLE_SETTINGS } from '@/lib/planner/demands.test-data';

const CHANGES: Record<string, Partial<Demand>> = {
  'The example': {},
  'Small bursts': { burst: 50 },
  'No bulk at all': { bulkPerSecond: 0, burst: 0, urgentPerSecond: 60, targetMs: 500 },
  'Tight target': { urgentPerSecond: 20, handlerMs: 20, targetMs: 120, quotaPerSecond: null },
  'Tight quota': { quotaPerSecond: 116 },
  'Urgent heavy': { urgentPerSecond: 150, bulkPerSecond: 5, burst: 5_000, quotaPerSecond: null },
  'Slow provider': { handlerMs: 2_000, targetMs: 10_000, urgentPerSecond: 2, ordering: 'none' },
  'Fast provider': {
    handlerMs: 1,
    urgentPerSecond: 300,
    bulkPerSecond: 2_000,
    burst: 1e6,
    quotaPerSecond: null,
    targetMs: 100,
  },
  'Very large': {
    urgentPerSecond: 5_000,
    bulkPerSecond: 40_000,
    burst: 5e7,
    quotaPerSecond: null,
    burstDeadlineSeconds: 3_600,
  },
  'Rare urgent': {
    urgentPerSecond: 0.01,
    quotaPerSecond: 14,
    bulkPerSecond: 1,
    burstDeadlineSeconds: 14_400,
  },
  'Patient target': { targetMs: 600_000 },
  'Order across kinds': { ordering: 'across-kinds', burst: 500, targetMs: 8_000 },
  'One total order': {
    ordering: 'total',
    bulkPerSecond: 30,
    handlerMs: 10,
    burst: 200,
    targetMs: 4_000,
  },
  'Steady bulk, no burst': {
    bulkPerSecond: 600,
    burst: 0,
    handlerMs: 10,
    targetMs: 60,
    quotaPerSecond: null,
  },
};

export const DEMANDS = Object.entries(CHANGES).map(([name, change]) => ({
  name,
  demand: { ...EXAMPLE_SETTINGS, ...change },
}));
