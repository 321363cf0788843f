import { z } from 'zod';
import { defineLab } from '../definition';
import { clearOf } from '../measurement';
import { shortened, size, whyNotRunnable } from './sizing';
import type { SizingState } from './state';
import { possibleTasks, SIZING_TASKS } from './tasks';

export const sizing = defineLab<SizingState>()({
  settings: z
    .strictObject({
      perSecond: z.number().positive().default(180),
      handlerMs: z.number().positive().default(20),
      outageSeconds: z.number().nonnegative().default(60),
      catchUpSeconds: z.number().positive().default(300),
    })
    .superRefine((demand, context) => {
      const message = whyNotRunnable(demand);
      if (message) context.addIssue({ code: 'custom', message });
    }),
  actions: z.strictObject({ type: z.literal('outage') }),
  tasks: SIZING_TASKS,
  lastTasks: possibleTasks,
  measurements: (demand) => {
    const { partitions, workerPerSecond } = size(demand);
    // Only the spare capacity clears a backlog, so a moment that is lost takes many to win back.
    // The time that is judged includes the outage, and so is about twice the figure's.
    const leverage = 2 / (1 - demand.perSecond / (partitions * workerPerSecond));
    const isSettled = clearOf(1_000 * shortened(demand).catchUpSeconds);
    return [
      {
        names: ['catch-up'],
        kind: 'time',
        leverage,
        needsSpareCpu: true,
        isSettled,
        task: 'caught-up',
      },
    ];
  },
  runsAtOnce: () => 9,
});
