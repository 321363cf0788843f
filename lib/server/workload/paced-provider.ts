import { setTimeout as delay } from 'node:timers/promises';
import { nowMs } from './clock';
import { ownTurn } from './turns';

/** Timers cannot pace less than this, so shorter work is added up and slept off together. */
const MIN_SLEEP_MS = 4;
/** A busy worker makes up for this much time lost to fetches, commits and late timers. */
const CATCH_UP_MS = 50;
/** A fast worker also waits for its turn, which on a crowded server takes longer. */
const FAST_CATCH_UP_MS = 300;
const MAX_MAILS_PER_TURN = 100;

/** Stands in for an email provider: it sends nothing, and takes a fixed time per mail. */
export class PacedProvider {
  private readonly costMs: number;
  private readonly isFast: boolean;
  private mailsThisTurn = 0;
  private freeAtMs = -Infinity;

  constructor(perSecond: number) {
    this.costMs = 1_000 / perSecond;
    this.isFast = this.costMs < MIN_SLEEP_MS;
  }

  /** Books one mail, and returns how long the worker is now occupied for. */
  book(createdAtMs: number, atMs: number): number {
    const wasWaiting = createdAtMs <= this.freeAtMs;
    const catchUpMs = this.isFast ? FAST_CATCH_UP_MS : CATCH_UP_MS;
    const startAtMs = wasWaiting ? Math.max(this.freeAtMs, atMs - catchUpMs) : atMs;
    this.freeAtMs = startAtMs + this.costMs;
    return this.freeAtMs - atMs;
  }

  /** Returns nothing to wait for if the mail's time is slept off with a later one's. */
  send({ createdAtMs }: { createdAtMs: number }): Promise<void> | undefined {
    const busyMs = this.book(createdAtMs, nowMs());
    const sleep = busyMs >= MIN_SLEEP_MS ? delay(Math.round(busyMs)) : undefined;
    if (!this.isFast) return sleep;
    if (!sleep && ++this.mailsThisTurn < MAX_MAILS_PER_TURN) return undefined;
    this.mailsThisTurn = 0;
    return sleep ? sleep.then(ownTurn) : ownTurn();
  }
}
