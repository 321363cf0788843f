import { z } from 'zod';
import { defineLab } from '../definition';
import { whyNotRunnable } from './sizing';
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
    })
    .prefault({}),
  actions: z.strictObject({ type: z.literal('outage') }),
  tasks: SIZING_TASKS,
  lastTasks: possibleTasks,
  measurements: () => ['catch-up'],
  runsAtOnce: () => 9,
});
