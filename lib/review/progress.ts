import type { EventOf, ProgressEvent } from './events';

export function lastAnswer(events: ProgressEvent[], cardId: string): EventOf<'answer'> | undefined {
  return events.findLast(
    (event): event is EventOf<'answer'> => event.type === 'answer' && event.cardId === cardId,
  );
}

export function lastValue(
  events: ProgressEvent[],
  type: 'guess' | 'measurement',
  labId: string,
): number | undefined {
  return events.findLast(
    (event): event is EventOf<typeof type> => event.type === type && event.labId === labId,
  )?.value;
}

export function isTaskDone(events: ProgressEvent[], labId: string, taskId: string): boolean {
  return events.some(
    (event) => event.type === 'task' && event.labId === labId && event.taskId === taskId,
  );
}
