'use client';

import type { ReactNode } from 'react';
import { ALL_PASSED_TASK, passTaskOf, type ExerciseName } from '@/lib/check/exercises';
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
  const { labId, taskId } = ALL_PASSED_TASK;
  const isOneRun = useProgress(({ events }) => isTaskDone(events, labId, taskId));
  const ofOne = count > 0 ? 'Passed' : 'Not passed yet';
  // Each pass may be another program's, so only one run of them all says that a worker is whole.
  const how = isOneRun ? ', all in one run' : count > 1 ? ', but not yet all in one run' : '';
  const text = exercises.length === 1 ? ofOne : `${count} of ${exercises.length} passed${how}`;
  return <ProgressLine share={count / exercises.length} text={text} />;
}
