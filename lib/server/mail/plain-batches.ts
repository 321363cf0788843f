import { setImmediate as nextTurn } from 'node:timers/promises';
import { range } from 'd3-array';
import type { Message } from 'kafkajs';
import { encodeBatch } from '../kafka/patches/producing';
import { BACKLOG_RANGE } from './backlog';
import { encodeMail } from './mail';

/** A fetch returns one such batch, and a worker stands idle while it fetches, so they are large. */
export const MAILS_PER_PLAIN_REQUEST = 2_000;
/** About 20 MB, which holds the backlogs of all the lessons. */
const MAX_KEPT_REQUESTS = 100;
/** A batch carries the time of its encoding, which should stay near the time of its writing. */
const KEPT_MS = 5 * 60_000;

const kept = new Map<string, { messages: Message[]; atMs: number }>();

/**
 * Some mails without keys, dealt to a topic's partitions in turn. Every design and every reader
 * gets the same bytes, so they are encoded once.
 */
export function plainBatches(
  clientId: string,
  first: number,
  count: number,
  partitions: number,
): Message[] {
  const key = [clientId, first, count, partitions].join();
  const known = kept.get(key);
  if (known && Date.now() - known.atMs < KEPT_MS) return known.messages;
  const messages = range(Math.min(partitions, count)).map((partition) => ({
    partition,
    value: encodeBatch(
      range(first + partition, first + count, partitions).map((sequence) =>
        encodeMail({ clientId, sequence }),
      ),
    ),
  }));
  kept.set(key, { messages, atMs: Date.now() });
  const [oldest = ''] = kept.keys();
  if (kept.size > MAX_KEPT_REQUESTS) kept.delete(oldest);
  return messages;
}

/** Encodes the start of a run's first backlog while its reader is still looking, a request to a turn. */
export async function encodeAhead(
  clientId: string,
  size: number,
  partitions: number,
): Promise<void> {
  const step = MAILS_PER_PLAIN_REQUEST;
  for (const from of range(0, Math.min(size, (step * MAX_KEPT_REQUESTS) / 4), step)) {
    await nextTurn();
    plainBatches(clientId, BACKLOG_RANGE + from, Math.min(step, size - from), partitions);
  }
}
