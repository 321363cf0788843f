import { z } from 'zod';
import type { LabContract } from '../contract';
import { LOG_TASKS, MAX_MESSAGE_CHARS, READERS } from './state';

const actionSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('append'),
    text: z.string().trim().min(1).max(MAX_MESSAGE_CHARS),
  }),
  z.strictObject({ type: z.literal('append-samples') }),
  z.strictObject({ type: z.literal('read'), reader: z.enum(READERS), on: z.boolean() }),
  z.strictObject({ type: z.literal('rewind'), reader: z.enum(READERS) }),
]);

export type LogAction = z.output<typeof actionSchema>;

export const logContract: LabContract = {
  actionSchema,
  tasks: LOG_TASKS,
  measurements: () => ['late-on-replay-percent'],
};
