import type { RuleId } from './rules';

export interface Exercise {
  title: string;
  /** What it judges beyond the contract. */
  rules: RuleId[];
}

const WHOLE: RuleId[] = ['loses-nothing', 'sends-once', 'commits'];

/** In order: a reader grows one program through them. */
export const EXERCISES = {
  'free-the-reset': { title: 'Free the reset', rules: ['urgent-passes', 'bulk-passes', ...WHOLE] },
  'survive-a-crash': { title: 'Survive a crash', rules: WHOLE },
  'one-bad-recipient': {
    title: 'One bad recipient',
    rules: [
      'parks-bad-mail',
      'keeps-good-mail',
      'does-not-block',
      'takes-no-for-an-answer',
      'backs-off',
      'commits-safely',
      ...WHOLE,
    ],
  },
  'share-the-quota': {
    title: 'Share the quota',
    rules: ['stays-in-quota', 'spares-urgent', 'urgent-first', 'uses-the-quota'],
  },
  'keep-the-order': { title: 'Keep the order', rules: ['sends-together', 'keeps-order', ...WHOLE] },
  'deploy-safely': { title: 'Deploy safely', rules: ['stops-when-told', ...WHOLE] },
} satisfies Record<string, Exercise>;

export type ExerciseName = keyof typeof EXERCISES;

export const EXERCISE_NAMES = Object.keys(EXERCISES) as [ExerciseName, ...ExerciseName[]];

export function numberOf(name: ExerciseName): number {
  return EXERCISE_NAMES.indexOf(name) + 1;
}

/** Progress keeps a pass as a task, so the stored format needs nothing new. */
export function passTaskOf(name: ExerciseName): { labId: string; taskId: string } {
  return { labId: `exercise-${name}`, taskId: 'passed' };
}

export const RECORDED_OUTCOMES = ['fail', 'pass'] as const;

export type RecordedOutcome = (typeof RECORDED_OUTCOMES)[number];

export function recordingIdOf(name: ExerciseName, outcome: RecordedOutcome): string {
  return `exercise-${name}-${outcome}`;
}
