import * as z from 'zod/mini';
import { eventSchema, type ProgressEvent } from './events';

/** Raise this for any change that an earlier release could misread, and add a migration. */
export const LOG_VERSION = 1;

export interface ParsedLog {
  /** `damaged` may still hold events: those that could be read. */
  condition: 'whole' | 'damaged' | 'newer';
  events: ProgressEvent[];
}

const logSchema = z.object({ version: z.number(), events: z.optional(z.unknown()) });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseLog(text: string): ParsedLog {
  const log = logSchema.safeParse(parseJson(text)).data;
  if (log && log.version > LOG_VERSION) return { condition: 'newer', events: [] };
  if (log?.version !== LOG_VERSION || !Array.isArray(log.events)) {
    return { condition: 'damaged', events: [] };
  }
  const events = log.events.flatMap((event) => eventSchema.safeParse(event).data ?? []);
  return { condition: events.length === log.events.length ? 'whole' : 'damaged', events };
}

export function serialiseLog(events: ProgressEvent[]): string {
  return JSON.stringify({ version: LOG_VERSION, events });
}

/** The union of two logs, in an order that does not depend on which came first. */
export function mergeLogs(a: ProgressEvent[], b: ProgressEvent[]): ProgressEvent[] {
  const byId = new Map([...a, ...b].map((event) => [event.id, event]));
  return [...byId.values()].sort((x, y) => x.atMs - y.atMs || (x.id < y.id ? -1 : 1));
}
