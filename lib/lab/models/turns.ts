import { range } from 'd3-array';
import type { Kind } from '../kind';

// Time goes in turns, and in each turn a worker sends one mail.

export type Arrangement =
  | 'one-topic'
  | 'two-lanes'
  | 'bucket-priority'
  | 'one-consumer'
  | 'weighted-shares'
  | 'strict-priority';

export interface Arrival {
  kind: Kind;
  arrivesAt: number;
}

export interface TimedMail extends Arrival {
  /** Each partition belongs to the worker with its number. */
  worker: number;
  /** When it leaves Kafka: at `sentAt`, unless it is fetched in a batch. Infinite if it never does. */
  fetchedAt: number;
  sentAt: number;
}

interface WorkerQueues extends Record<Kind | 'inHand', TimedMail[]> {
  urgentInARow: number;
}

export interface Setup {
  arrangement: Arrangement;
  workers: number;
  /** The newsletters that one consumer on two topics takes in a fetch. */
  fetchSize: number;
}

const URGENT_WEIGHT = 3;

export function reservesAWorker(arrangement: Arrangement): boolean {
  return arrangement === 'two-lanes' || arrangement === 'bucket-priority';
}

function nextFor(
  queues: WorkerQueues,
  turn: number,
  { arrangement, fetchSize }: Setup,
): TimedMail | undefined {
  const { urgent, bulk, inHand } = queues;
  if (arrangement === 'one-consumer') {
    if (inHand.length === 0) inHand.push(...urgent.splice(0), ...bulk.splice(0, fetchSize));
    for (const mail of inHand) mail.fetchedAt = Math.min(mail.fetchedAt, turn);
    return inHand.shift();
  }
  const isBulksTurn = arrangement === 'weighted-shares' && queues.urgentInARow >= URGENT_WEIGHT;
  const mail = isBulksTurn ? (bulk.shift() ?? urgent.shift()) : (urgent.shift() ?? bulk.shift());
  queues.urgentInARow = mail?.kind === 'urgent' ? queues.urgentInARow + 1 : 0;
  return mail;
}

/** @param arrivals in order of arrival, which is how the producer deals them out */
export function playTurns(setup: Setup, arrivals: Arrival[], turns: number): TimedMail[] {
  const { arrangement, workers } = setup;
  const dealt = { urgent: 0, bulk: 0 };
  const timedMails = arrivals.map((arrival): TimedMail => {
    const count = dealt[arrival.kind]++;
    const reserved = arrival.kind === 'urgent' ? 0 : 1 + (count % (workers - 1));
    const worker = reservesAWorker(arrangement) ? reserved : count % workers;
    return { ...arrival, worker, fetchedAt: Infinity, sentAt: Infinity };
  });
  const queuesByWorker = range(workers).map((): WorkerQueues => ({
    urgent: [],
    bulk: [],
    inHand: [],
    urgentInARow: 0,
  }));
  let arrived = 0;
  for (const turn of range(turns)) {
    for (
      let mail = timedMails[arrived];
      mail && mail.arrivesAt <= turn;
      mail = timedMails[++arrived]
    )
      queuesByWorker[mail.worker]?.[arrangement === 'one-topic' ? 'bulk' : mail.kind].push(mail);
    for (const queues of queuesByWorker) {
      const mail = nextFor(queues, turn, setup);
      if (mail) Object.assign(mail, { sentAt: turn, fetchedAt: Math.min(mail.fetchedAt, turn) });
    }
  }
  return timedMails;
}

/** In turns. Mail that still waits at the end counts with its age. */
export function longestUrgentWait(timedMails: TimedMail[], turns: number): number {
  const urgent = timedMails.filter(({ kind }) => kind === 'urgent');
  return Math.max(0, ...urgent.map(({ arrivesAt, sentAt }) => Math.min(turns, sentAt) - arrivesAt));
}

export function sentCount(timedMails: TimedMail[], kind: Kind): number {
  return timedMails.filter((mail) => mail.kind === kind && mail.sentAt < Infinity).length;
}
