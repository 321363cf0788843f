import { randomUUID } from 'node:crypto';
import { passTaskOf, type ExerciseName } from '../../../check/exercises';
import { eventsInForce, isTaskDone, timeFor } from '../../../review/progress';
import { ProgressFile } from '../../progress/progress-file';

/** Adds a pass to the progress file, where the pages find it. Resolves with why it could not. */
export async function savePass(dir: string, exercise: ExerciseName): Promise<string | null> {
  const file = new ProgressFile(dir);
  const task = { type: 'task', ...passTaskOf(exercise) } as const;
  const { events } = await file.merge([]);
  if (isTaskDone(eventsInForce(events), task.labId, task.taskId)) return null;
  const event = { ...task, id: randomUUID(), atMs: timeFor(task, events, Date.now()) };
  return (await file.merge([event])).failure;
}
