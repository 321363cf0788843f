import * as v from 'valibot';
import { eventSchema, type ProgressEvent } from './events';

/** Raise this for any change that an earlier release could misread, and add a migration. */
export const LOG_VERSION = 1;

export interface ParsedLog {
  /** `damaged` may still hold events: those that could be read. */
  condition: 'whole' | 'damaged' | 'newer';
  events: ProgressEvent[];
}

const logSchema = v.object({ version: v.number(), events: v.optional(v.unknown()) });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseLog(text: string): ParsedLog {
  const json = parseJson(text);
  const log = v.is(logSchema, json) ? json : undefined;
  if (log && log.version > LOG_VERSION) return { condition: 'newer', events: [] };
  if (log?.version !== LOG_VERSION || !Array.isArray(log.events)) {
    return { condition: 'damaged', events: [] };
  }
  const events = log.events.filter((event) => v.is(eventSchema, event));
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
