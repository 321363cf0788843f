'use client';

import type { ReactNode } from 'react';
import { passTaskOf, type ExerciseName } from '@/lib/check/exercises';
import { isTaskDone } from '@/lib/review/progress';
import { useProgress } from '@/lib/review/store';
import { ProgressLine } from '../site/lesson-progress';

export function usePassCount(exercises: ExerciseName[]): number {
  return useProgress(
    ({ events }) =>
      exercises.map(passTaskOf).filter(({ labId, taskId }) => isTaskDone(events, labId, taskId))
        .length,
  );
}

export function Passes({ exercises }: { exercises: ExerciseName[] }): ReactNode {
  const count = usePassCount(exercises);
  const ofOne = count > 0 ? 'Passed' : 'Not passed yet';
  const text = exercises.length === 1 ? ofOne : `${count} of ${exercises.length} passed`;
  return <ProgressLine share={count / exercises.length} text={text} />;
}
