import * as v from 'valibot';
import { eventSchema, type ProgressEvent } from './events';

/** Raise this for any change that an earlier release could misread, and add a migration. */
export const LOG_VERSION = 2;
/** Version 2 only added kinds of event, so version 1 reads as it is. */
const READABLE_VERSIONS = [1, 2];

export interface ParsedLog {
  /** With `bad-events`, the events are those that could be read. */
  condition: 'whole' | 'newer' | 'not-json' | 'not-a-log' | 'bad-events';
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
  if (!log || !READABLE_VERSIONS.includes(log.version) || !Array.isArray(log.events)) {
    return { condition: json === undefined ? 'not-json' : 'not-a-log', events: [] };
  }
  const events = log.events.filter((event) => v.is(eventSchema, event));
  return { condition: events.length === log.events.length ? 'whole' : 'bad-events', events };
}

export function serialiseLog(events: ProgressEvent[]): string {
  return JSON.stringify({ version: LOG_VERSION, events });
}

/** The union of two logs, in an order that does not depend on which came first. */
export function mergeLogs(a: ProgressEvent[], b: ProgressEvent[]): ProgressEvent[] {
  const byId = new Map([...a, ...b].map((event) => [event.id, event]));
  return [...byId.values()].sort((x, y) => x.atMs - y.atMs || (x.id < y.id ? -1 : 1));
}
