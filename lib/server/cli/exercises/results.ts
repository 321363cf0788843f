import type { ExerciseName } from '../../../check/exercises';
import type { Verdict } from '../../../check/report';

export const EXIT_CODES = { pass: 0, fail: 1, unjudged: 2 };

/** One exercise, as `--json` gives it. */
export type Result = Verdict & {
  exercise: ExerciseName;
  seconds: number;
  /** Only for an exercise that has stages. */
  stagesPassed?: number;
  /** The last lines that the worker printed, and the file that holds the rest. A pass has neither. */
  output?: string[];
  outputFile?: string | null;
};

export interface Summary {
  outcome: Verdict['outcome'];
  /** Why it could not judge. */
  reason?: string;
  /** What a pass leaves open. */
  notTested?: string;
  exercises: Result[];
}

/** @param obstacle what kept the next exercise from beginning */
export function summaryOf(exercises: Result[], obstacle?: string): Summary {
  const last = exercises.at(-1);
  if (obstacle !== undefined || !last) return { outcome: 'unjudged', reason: obstacle, exercises };
  return {
    outcome: last.outcome,
    ...(last.outcome === 'unjudged' && { reason: last.reason }),
    exercises,
  };
}
