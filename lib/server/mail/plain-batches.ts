import { setImmediate as nextTurn } from 'node:timers/promises';
import { range } from 'd3-array';
import type { Message } from 'kafkajs';
import type { Lane } from '../../lab/lane';
import { encodeBatch } from '../kafka/patches/producing';
import { BACKLOG_RANGE, type BacklogPlan } from './backlog';
import { backlogEncoder } from './mail';

/** A fetch returns one such batch, and a worker stands idle while it fetches, so they are large. */
export const MAILS_PER_PLAIN_REQUEST = 5_000;
/** About 20 MB, which holds the backlogs of all the lessons. */
const MAX_KEPT_REQUESTS = 40;
/** Past this, only the latest request is kept, or one large backlog would push out what a class shares. */
const KEPT_MAILS = 50_000;
/** A batch carries the time of its encoding, which should stay near the time of its writing. */
const KEPT_MS = 5 * 60_000;

const kept = new Map<string, { key: string; messages: Message[]; atMs: number }>();

/** The mails of one request. They have no keys, and so are dealt to the partitions in turn. */
interface Request {
  clientId: string;
  first: number;
  count: number;
}

/** Every design and every reader gets the same bytes, so they are encoded once. */
export function plainBatches({ clientId, first, count }: Request, partitions: number): Message[] {
  const key = [clientId, first, count, partitions].join();
  const slot = first % BACKLOG_RANGE < KEPT_MAILS ? key : 'latest';
  const known = kept.get(slot);
  if (known?.key === key && Date.now() - known.atMs < KEPT_MS) return known.messages;
  const encode = backlogEncoder(clientId);
  const messages = range(Math.min(partitions, count)).map((partition) => ({
    partition,
    value: encodeBatch(range(first + partition, first + count, partitions).map(encode)),
  }));
  kept.set(slot, { key, messages, atMs: Date.now() });
  const [oldest = ''] = kept.keys();
  if (kept.size > MAX_KEPT_REQUESTS) kept.delete(oldest);
  return messages;
}

/** Encodes the start of a run's first backlog while its reader is still looking. */
export async function encodeAhead({ clientId, size }: BacklogPlan, lane: Lane): Promise<void> {
  const step = MAILS_PER_PLAIN_REQUEST;
  for (const from of range(0, Math.min(size, KEPT_MAILS), step)) {
    await nextTurn();
    const count = Math.min(step, size - from);
    plainBatches({ clientId, first: BACKLOG_RANGE + from, count }, lane.partitions);
  }
}
