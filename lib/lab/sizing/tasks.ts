import { shortened, size, type Workload } from './sizing';
import type { SizingState } from './state';

export const SIZING_TASKS = ['fell-behind', 'caught-up'] as const;

type SizingTask = (typeof SIZING_TASKS)[number];

/** How much older than the answer's the smaller topic's mail must be, to count as behind. */
const BEHIND_SECONDS = 1;
/** Paused workers can take this much longer than the outage to get their next records. */
const RESUME_SECONDS = 0.2;
/** The longest that a task may ask a reader to wait. */
const PATIENCE_SECONDS = 30;

/** The tasks that a run of this demand can show. The others are not asked. */
export function possibleTasks(demand: Workload): SizingTask[] {
  const { perSecond, outageSeconds } = shortened(demand);
  const { workerPerSecond, partitions, tooFew } = size(demand);
  /** The seconds of backlog that a topic clears in the longest wait; negative if it loses ground. */
  const clearedSeconds = (count: number): number =>
    PATIENCE_SECONDS * ((count * workerPerSecond) / perSecond - 1);

  const catchesUp =
    outageSeconds > 0 && clearedSeconds(partitions) >= outageSeconds + RESUME_SECONDS;
  // The smaller topic falls behind by itself, and also keeps whatever an outage leaves it.
  const behindSeconds = (catchesUp ? outageSeconds : 0) - clearedSeconds(tooFew);
  const fallsBehind = tooFew > 0 && behindSeconds >= 1.5 * BEHIND_SECONDS;
  return [
    ...(fallsBehind ? ['fell-behind' as const] : []),
    ...(catchesUp ? ['caught-up' as const] : []),
  ];
}

export function isSmallerBehind({ topics }: SizingState): boolean {
  const [answerMs = 0, smallerMs = 0] = topics
    .map(({ flow }) => flow.oldestWaitingMs ?? 0)
    .reverse();
  return smallerMs > answerMs + 1_000 * BEHIND_SECONDS;
}
