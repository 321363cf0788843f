import {
  EXERCISE_NAMES,
  numberOf,
  RECORDED_OUTCOMES,
  recordingIdOf,
  type ExerciseName,
  type RecordedOutcome,
} from '@/lib/check/exercises';
import { CHECK_PATH, type CheckRecording, type Following } from '@/lib/check/report';
import { KAFKA_VERSION } from '@/lib/server/broker/distribution';
import { check, solution } from '../support/checks';
import type { Product } from '../support/product';

export const CHECKS_TO_RECORD = EXERCISE_NAMES.flatMap((exercise) =>
  RECORDED_OUTCOMES.map((outcome) => ({ id: recordingIdOf(exercise, outcome), exercise, outcome })),
);

/** The pass is the exercise's own solution, and the fail is the worker that a reader comes to it with. */
export async function recordCheck(
  course: Product,
  exercise: ExerciseName,
  outcome: RecordedOutcome,
): Promise<CheckRecording> {
  const passedCount = numberOf(exercise) - (outcome === 'pass' ? 0 : 1);
  const { printed } = await check(course, exercise, solution(passedCount));
  const response = await fetch(`${await course.url()}${CHECK_PATH}?exercise=${exercise}`);
  const { report } = (await response.json()) as Following;
  if (report?.verdict?.outcome !== outcome)
    throw new Error(`${exercise} gave no ${outcome}:\n${printed}`);
  const worker = outcome === 'pass' ? 'This exercise’s solution' : 'A worker before this exercise';
  return { kafkaVersion: KAFKA_VERSION, worker, report };
}
