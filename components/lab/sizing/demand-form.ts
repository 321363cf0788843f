import {
  MILLISECONDS,
  ONE_A_DAY,
  RATE,
  SECONDS,
  type QuantityRule,
} from '@/lib/lab/quantity-field';
import type { Workload } from '@/lib/lab/sizing/sizing';

export const RULES: Record<keyof Workload, QuantityRule> = {
  perSecond: { label: 'Mails a second, at peak', kind: RATE, min: ONE_A_DAY, max: 1e8 },
  handlerMs: { label: 'Time per mail (ms)', kind: MILLISECONDS, min: 0.001, max: 86_400_000 },
  outageSeconds: { label: 'Outage to survive (s)', kind: SECONDS, min: 0, max: 1e6 },
  catchUpSeconds: { label: 'Time to catch up (s)', kind: SECONDS, min: 0.001, max: 1e6 },
};
