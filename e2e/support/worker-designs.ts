import type { ExerciseName } from '@/lib/check/exercises';
import type { RuleId } from '@/lib/check/rules';

export interface JudgedDesign {
  exercise: ExerciseName;
  name: string;
  /** The rule that it must break, so that it fails for its own reason. */
  verdict: RuleId | 'pass';
}

function listOf(
  table: Partial<Record<ExerciseName, Record<string, JudgedDesign['verdict']>>>,
): JudgedDesign[] {
  return Object.entries(table).flatMap(([exercise, verdicts]) =>
    Object.entries(verdicts).map(([name, verdict]) => ({
      exercise: exercise as ExerciseName,
      name,
      verdict,
    })),
  );
}

/** These are in `e2e/workers/worker.mjs`. */
export const KAFKAJS_DESIGNS = listOf({
  'share-the-quota': {
    'no-pacing': 'stays-in-quota',
    'only-reacts-to-429': 'stays-in-quota',
    'full-quota-in-each-copy': 'stays-in-quota',
    'first-come-limiter': 'urgent-first',
    timid: 'uses-the-quota',
    'split-quota': 'pass',
    'urgent-first-limiter': 'pass',
  },
  'free-the-reset': {
    'one-consumer': 'urgent-passes',
    'strict-priority': 'bulk-passes',
    'starts-at-latest': 'starts-at-earliest',
    'two-groups': 'pass',
    weights: 'pass',
  },
  'survive-a-crash': {
    'commit-first': 'loses-nothing',
    'no-key': 'sends-once',
    'random-key': 'sends-once',
    'recipient-as-key': 'loses-nothing',
    'commits-every-5-s': 'pass',
  },
  'one-bad-recipient': {
    'retries-in-place': 'does-not-block',
    'no-backoff': 'backs-off',
    'three-quick-tries': 'keeps-good-mail',
    drops: 'parks-bad-mail',
    'parks-everything': 'keeps-good-mail',
    'retries-in-memory-and-commits': 'commits-safely',
    'wraps-dead-letters': 'parks-bad-mail',
    'retries-a-400': 'takes-no-for-an-answer',
    'retry-topic': 'pass',
    'retries-in-memory': 'pass',
  },
  'keep-the-order': {
    'one-at-a-time': 'sends-together',
    'any-sender-takes-any-mail': 'keeps-order',
    'commits-highest-finished': 'loses-nothing',
    'queue-for-each-recipient': 'pass',
    'batches-with-a-barrier': 'pass',
  },
  'deploy-safely': {
    'no-sigterm-handler': 'sends-once',
    'no-commit-on-revoke': 'sends-once',
    'closes-on-sigterm': 'pass',
  },
});

/** These need librdkafka or Java's client, which `other-clients.ts` sets up. */
export const OTHER_DESIGNS = listOf({
  'survive-a-crash': {
    'auto-commit': 'loses-nothing',
    'java-auto-commit': 'pass',
    'kip-848': 'pass',
    'static-members': 'pass',
  },
  'deploy-safely': { 'slow-commits': 'pass', 'kip-848': 'pass' },
});
