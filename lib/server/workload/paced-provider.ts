import { setTimeout as delay } from 'node:timers/promises';
import { nowMs } from './clock';

/** Timers cannot pace less than this, so shorter work is added up and slept off together. */
const MIN_SLEEP_MS = 4;
/** A busy worker makes up for this much time lost to fetches, commits and late timers. */
const MAX_CATCH_UP_MS = 50;

/** Stands in for an email provider: it sends nothing, and takes a fixed time per mail. */
export class PacedProvider {
  private readonly costMs: number;
  private freeAtMs = -Infinity;

  constructor(perSecond: number) {
    this.costMs = 1_000 / perSecond;
  }

  /** Books one mail, and returns how long the worker is now occupied for. */
  book(createdAtMs: number, atMs: number): number {
    const wasWaiting = createdAtMs <= this.freeAtMs;
    const startAtMs = wasWaiting ? Math.max(this.freeAtMs, atMs - MAX_CATCH_UP_MS) : atMs;
    this.freeAtMs = startAtMs + this.costMs;
    return this.freeAtMs - atMs;
  }

  async send({ createdAtMs }: { createdAtMs: number }): Promise<void> {
    const busyMs = this.book(createdAtMs, nowMs());
    if (busyMs >= MIN_SLEEP_MS) await delay(Math.round(busyMs));
  }
}
