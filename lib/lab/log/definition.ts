import { z } from 'zod';
import { defineLab, NO_SETTINGS } from '../definition';
import { exactly } from '../measurement';
import { MAX_MESSAGE_CHARS, READERS, type LogState } from './state';

export const log = defineLab<LogState>()({
  settings: NO_SETTINGS,
  actions: z.discriminatedUnion('type', [
    z.strictObject({
      type: z.literal('append'),
      text: z.string().trim().min(1).max(MAX_MESSAGE_CHARS),
    }),
    z.strictObject({ type: z.literal('append-samples') }),
    z.strictObject({ type: z.literal('read'), reader: z.enum(READERS), on: z.boolean() }),
    z.strictObject({ type: z.literal('rewind'), reader: z.enum(READERS) }),
  ]),
  tasks: ['typed', 'sampled', 'read-twice', 'replayed'],
  measurements: () => exactly('late-on-replay-percent'),
  runsAtOnce: () => 40,
});
