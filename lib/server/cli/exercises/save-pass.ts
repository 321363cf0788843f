import { randomUUID } from 'node:crypto';
import { eventsInForce, isTaskDone, timeFor } from '../../../review/progress';
import { ProgressFile } from '../../progress/progress-file';

/** Adds a pass to the progress file, where the pages find it. Resolves with why it could not. */
export async function savePass(
  dir: string,
  pass: { labId: string; taskId: string },
): Promise<string | null> {
  const file = new ProgressFile(dir);
  const task = { type: 'task', ...pass } as const;
  const { events } = await file.merge([]);
  if (isTaskDone(eventsInForce(events), task.labId, task.taskId)) return null;
  const event = { ...task, id: randomUUID(), atMs: timeFor(task, events, Date.now()) };
  return (await file.merge([event])).failure;
}
