import { readFileSync } from 'node:fs';
import { z } from 'zod';

export type Kind = 'urgent' | 'bulk';

const positive = z.number().positive();
const share = positive.max(1);
const lanePlan = z.strictObject({
  topic: z.string(),
  group: z.string(),
  sendsAtOnce: positive.int(),
});
const planSchema = z.strictObject({
  service: z.string(),
  ordering: z.enum(['none', 'per-key', 'total']),
  keyField: z.string(),
  urgent: lanePlan,
  bulk: lanePlan,
  retryTopic: z.string(),
  deadLetterTopic: z.string(),
  quota: z.strictObject({
    perSecond: positive.nullable(),
    usedShare: share,
    urgentShare: share,
    urgentAheadMs: z.number().nonnegative(),
  }),
  callTimeoutMs: positive,
  urgentExpiresAfterMs: positive,
  retryWaitsMs: z.array(positive).min(1),
});

export type Settings = z.infer<typeof planSchema>;

/** One consumer: a topic, its group, and the kind of mail that it is there for. */
export interface Lane extends z.infer<typeof lanePlan> {
  name: string;
  kind: Kind;
  isRetry: boolean;
}

export function optional(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function required(name: string): string {
  const value = optional(name);
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}

/** Reads the plan, and lets the environment override it. */
export function readSettings(): Settings {
  const file = optional('PLAN_FILE') ?? 'plan.json';
  const { data: plan, error } = planSchema.safeParse(JSON.parse(readFileSync(file, 'utf8')));
  if (error) throw new Error(`${file} is wrong.\n${z.prettifyError(error)}`);

  const [prefix, quota] = [optional('GROUP_PREFIX'), optional('QUOTA_PER_SECOND')];
  if (quota && !(Number(quota) > 0)) throw new Error('QUOTA_PER_SECOND must be a number above 0.');
  const overridden = (kind: Kind): Settings[Kind] => ({
    ...plan[kind],
    topic: optional(`${kind.toUpperCase()}_TOPIC`) ?? plan[kind].topic,
    group: prefix ? `${prefix}-${kind}` : plan[kind].group,
  });
  return {
    ...plan,
    urgent: overridden('urgent'),
    bulk: overridden('bulk'),
    retryTopic: optional('RETRY_TOPIC') ?? plan.retryTopic,
    deadLetterTopic: optional('DEAD_LETTER_TOPIC') ?? plan.deadLetterTopic,
    quota: { ...plan.quota, perSecond: quota ? Number(quota) : plan.quota.perSecond },
  };
}

/** A mail that waits for its retry takes up a sender, so a retry lane has many. */
const RETRIES_AT_ONCE = 32;

export function lanesOf(settings: Settings): Lane[] {
  const main = (name: string, kind: Kind): Lane => ({
    ...settings[kind],
    name,
    kind,
    isRetry: false,
  });
  // Each kind reads the retry topic in a group of its own, so urgent retries pass bulk ones.
  const retry = (kind: Kind): Lane => ({
    name: `${kind}-retry`,
    kind,
    isRetry: true,
    topic: settings.retryTopic,
    group: `${settings[kind].group}.${kind}-retry`,
    sendsAtOnce: RETRIES_AT_ONCE,
  });
  const mains =
    settings.urgent.topic === settings.bulk.topic
      ? [main('shared', 'urgent')]
      : [main('urgent', 'urgent'), main('bulk', 'bulk')];
  return [...mains, retry('urgent'), retry('bulk')];
}
