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
  'ride-out-an-outage': {
    'breaker-and-retry-topic': 'pass',
    'pauses-and-probes': 'pass',
    'never-resumes': 'resumes',
    'parks-every-400': 'keeps-the-backlog',
    'parks-every-400-slowly': 'keeps-the-backlog',
    'queues-in-memory': 'commits-safely',
    'counts-failures-in-a-row': 'eases-off',
    'trusts-one-success': 'keeps-good-mail',
    'retries-in-place': 'keeps-good-mail',
    'calls-at-full-speed': 'eases-off',
    'retry-topic': 'keeps-the-backlog',
  },
  'trust-no-answer': {
    'no-time-limit': 'times-out',
    'patient-in-place': 'pass',
    'parks-a-400-once-others-pass': 'pass',
    'patient-retry-topic': 'pass',
    'exits-on-a-failed-write': 'pass',
    'stops-on-a-failed-write': 'keeps-sending',
    'does-not-wait-for-retries': 'commits-safely',
    'does-not-wait-for-dead-letters': 'commits-safely',
    'drops-on-errors': 'loses-nothing',
    'drops-on-a-429': 'loses-nothing',
    'drops-on-a-time-out': 'loses-nothing',
    'parks-on-a-500': 'keeps-good-mail',
    'takes-only-200': 'takes-yes-for-an-answer',
    'new-key-for-each-try': 'sends-once',
  },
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
