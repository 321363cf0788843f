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

export interface Journey extends Arrival {
  /** Each partition belongs to the worker with its number. */
  worker: number;
  /** When it leaves Kafka: at `sentAt`, unless it is fetched in a batch. Infinite if it never does. */
  fetchedAt: number;
  sentAt: number;
}

interface Desk extends Record<Kind | 'inHand', Journey[]> {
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

function nextFor(desk: Desk, turn: number, { arrangement, fetchSize }: Setup): Journey | undefined {
  const { urgent, bulk, inHand } = desk;
  if (arrangement === 'one-consumer') {
    if (inHand.length === 0) inHand.push(...urgent.splice(0), ...bulk.splice(0, fetchSize));
    for (const mail of inHand) mail.fetchedAt = Math.min(mail.fetchedAt, turn);
    return inHand.shift();
  }
  const isBulksTurn = arrangement === 'weighted-shares' && desk.urgentInARow >= URGENT_WEIGHT;
  const mail = isBulksTurn ? (bulk.shift() ?? urgent.shift()) : (urgent.shift() ?? bulk.shift());
  desk.urgentInARow = mail?.kind === 'urgent' ? desk.urgentInARow + 1 : 0;
  return mail;
}

/** @param arrivals in order of arrival, which is how the producer deals them out */
export function playTurns(setup: Setup, arrivals: Arrival[], turns: number): Journey[] {
  const { arrangement, workers } = setup;
  const dealt = { urgent: 0, bulk: 0 };
  const journeys = arrivals.map((arrival): Journey => {
    const count = dealt[arrival.kind]++;
    const reserved = arrival.kind === 'urgent' ? 0 : 1 + (count % (workers - 1));
    const worker = reservesAWorker(arrangement) ? reserved : count % workers;
    return { ...arrival, worker, fetchedAt: Infinity, sentAt: Infinity };
  });
  const desks = range(workers).map((): Desk => ({
    urgent: [],
    bulk: [],
    inHand: [],
    urgentInARow: 0,
  }));
  let arrived = 0;
  for (const turn of range(turns)) {
    for (let mail = journeys[arrived]; mail && mail.arrivesAt <= turn; mail = journeys[++arrived])
      desks[mail.worker]?.[arrangement === 'one-topic' ? 'bulk' : mail.kind].push(mail);
    for (const desk of desks) {
      const mail = nextFor(desk, turn, setup);
      if (mail) Object.assign(mail, { sentAt: turn, fetchedAt: Math.min(mail.fetchedAt, turn) });
    }
  }
  return journeys;
}

/** In turns. Mail that still waits at the end counts with its age. */
export function longestUrgentWait(journeys: Journey[], turns: number): number {
  const urgent = journeys.filter(({ kind }) => kind === 'urgent');
  return Math.max(0, ...urgent.map(({ arrivesAt, sentAt }) => Math.min(turns, sentAt) - arrivesAt));
}

export function sentCount(journeys: Journey[], kind: Kind): number {
  return journeys.filter((mail) => mail.kind === kind && mail.sentAt < Infinity).length;
}
