import * as z from 'zod/mini';

const stamp = { id: z.string(), atMs: z.number() };

/** Something the reader did. Events are only ever added, so any two logs merge by union. */
export const eventSchema = z.discriminatedUnion('type', [
  z.object({
    ...stamp,
    type: z.literal('answer'),
    cardId: z.string(),
    isCorrect: z.boolean(),
    /** The text of the chosen option, for a choice card. */
    choice: z.optional(z.string()),
  }),
  z.object({ ...stamp, type: z.literal('guess'), labId: z.string(), value: z.number() }),
  z.object({ ...stamp, type: z.literal('measurement'), labId: z.string(), value: z.number() }),
  z.object({ ...stamp, type: z.literal('task'), labId: z.string(), taskId: z.string() }),
]);

export type ProgressEvent = z.output<typeof eventSchema>;
export type EventOf<Type extends ProgressEvent['type']> = Extract<ProgressEvent, { type: Type }>;

type Unstamped<Event> = Event extends unknown ? Omit<Event, keyof typeof stamp> : never;

export type NewEvent = Unstamped<ProgressEvent>;
