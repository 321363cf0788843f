import type { Frame } from '@/lib/lab/frame';

/** What a run has shown so far, from which a narration picks the reader's next step. */
export type Shown = Pick<Frame, 'tasksDone' | 'measurements'>;

/** The step for the first of these tasks that the run has yet to tick. */
export function nextStep<Task extends string>(
  { tasksDone }: Shown,
  stepsByTask: Partial<Record<Task, string>>,
): string | undefined {
  const task = (Object.keys(stepsByTask) as Task[]).find((task) => !tasksDone.includes(task));
  return task && stepsByTask[task];
}

/** Whether a result needs no second try, because it is fair or its conclusion stands. */
export function isFairlyMeasured({ measurements }: Shown, name: string): boolean {
  const measurement = measurements[name];
  return measurement !== undefined && (!measurement.caveat || measurement.isSettled === true);
}
