import { z } from 'zod';
import type { LabContract } from '../contract';
import { whyNotRunnable } from './sizing';
import { SIZING_TASKS } from './state';

export const sizingSettingsSchema = z
  .strictObject({
    perSecond: z.number().positive().default(180),
    handlerMs: z.number().positive().default(20),
    outageSeconds: z.number().nonnegative().default(60),
    catchUpSeconds: z.number().positive().default(300),
  })
  .superRefine((demand, context) => {
    const message = whyNotRunnable(demand);
    if (message) context.addIssue({ code: 'custom', message });
  });

const actionSchema = z.strictObject({ type: z.literal('outage') });

export type SizingAction = z.output<typeof actionSchema>;

export const sizingContract: LabContract = {
  actionSchema,
  tasks: SIZING_TASKS,
  measurements: () => ['catch-up'],
};
