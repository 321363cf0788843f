import type { IHeaders, KafkaMessage } from 'kafkajs';
import type { Kind, Lane } from './settings.js';

/** A record, with what its value and its headers say about it. */
export interface Mail {
  partition: number;
  offset: number;
  key: Buffer | null;
  value: Buffer | null;
  headers: IHeaders;
  /** Whether the value is a JSON object. */
  isReadable: boolean;
  id: string;
  kind: Kind;
  createdAtMs: number;
  /** The calls that have failed so far. */
  tries: number;
  dueAtMs: number;
  failingSinceMs: number;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An id goes into an HTTP header and a log line, which take nothing else. */
export function isId(value: unknown): value is string {
  return typeof value === 'string' && /^[!-~]{1,300}$/.test(value);
}

function fieldsIn(value: Buffer | null): Record<string, unknown> | undefined {
  try {
    const fields: unknown = JSON.parse(String(value));
    return isObject(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}

export function readMail(lane: Lane, partition: number, message: KafkaMessage): Mail {
  const { key, value, offset, headers = {} } = message;
  const header = (name: string): string | undefined => headers[name]?.toString();
  const number = (name: string): number => Number(/^\d{1,15}$/.exec(header(name) ?? '') ?? 0);
  const fields = fieldsIn(value);
  const label = lane.isRetry ? header('kind') : lane.name === 'shared' ? fields?.kind : lane.kind;
  return {
    partition,
    offset: Number(offset),
    key,
    value,
    headers,
    isReadable: fields !== undefined,
    // Mail from a producer that gives no id is known by where it was first stored.
    id: [fields?.id, header('id')].find(isId) ?? `${lane.topic}/${partition}/${offset}`,
    kind: label === 'urgent' ? 'urgent' : 'bulk',
    createdAtMs: number('createdAtMs') || Number(message.timestamp),
    tries: lane.isRetry ? number('tries') : 0,
    dueAtMs: lane.isRetry ? number('dueAtMs') : 0,
    failingSinceMs: lane.isRetry ? number('failingSinceMs') : 0,
  };
}
