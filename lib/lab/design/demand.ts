export const ORDERINGS = ['none', 'within-kind', 'across-kinds', 'total'] as const;

export type Ordering = (typeof ORDERINGS)[number];

export const ORDERING_LABELS: Record<Ordering, string> = {
  none: 'None',
  'within-kind': 'Per key, within a kind',
  'across-kinds': 'Per key, across kinds',
  total: 'All mail in one order',
};

export interface Demand {
  urgentPerSecond: number;
  bulkPerSecond: number;
  /** Bulk mails that arrive all at once, on top of the steady rate. */
  burst: number;
  burstDeadlineSeconds: number;
  handlerMs: number;
  /** Null when the provider sets none. */
  quotaPerSecond: number | null;
  /** For the 99th percentile of the urgent wait. */
  targetMs: number;
  ordering: Ordering;
}

export type Amount = Exclude<keyof Demand, 'ordering'>;

export const RANGES: Record<Amount, { min: number; max: number }> = {
  urgentPerSecond: { min: 0.001, max: 1e6 },
  bulkPerSecond: { min: 0, max: 1e7 },
  burst: { min: 0, max: 1e9 },
  burstDeadlineSeconds: { min: 1, max: 604_800 },
  handlerMs: { min: 0.1, max: 60_000 },
  quotaPerSecond: { min: 0.01, max: 1e8 },
  targetMs: { min: 1, max: 86_400_000 },
};

export const EXAMPLE: Demand = {
  urgentPerSecond: 5,
  bulkPerSecond: 20,
  burst: 50_000,
  burstDeadlineSeconds: 600,
  handlerMs: 40,
  quotaPerSecond: 140,
  targetMs: 1_000,
  ordering: 'within-kind',
};

export function isKeyed({ ordering }: Demand): boolean {
  return ordering === 'within-kind' || ordering === 'across-kinds';
}
