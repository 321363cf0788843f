import { setTimeout as delay } from 'node:timers/promises';
import type { Pace } from '../../lab/pace';
import { nowMs } from '../meter/clock';
import { SendPool } from './send-pool';
import { ownTurn } from './turns';

/** Timers cannot pace less than this, so shorter work is added up and slept off together. */
const MIN_SLEEP_MS = 4;
/** Sixty fast workers that each woke every 4 ms would spend a sixth of a core on waking. */
const MIN_FAST_SLEEP_MS = 20;
/** A timer that is later than this has met a stall, which a rush of mail should not cover up. */
const MAX_FORGIVEN_MS = 300;
const MAX_MAILS_PER_TURN = 100;

/**
 * Books one worker's time, mail after mail, so that it never does more than its pace allows.
 * It makes up for a late timer, which is the stand-in's fault. A fetch or a commit is real time lost.
 */
export class Pacer {
  /** When the next mail's work may start. */
  freeAtMs = -Infinity;
  private readonly sends = new SendPool();
  private lateMs = 0;
  private mailsThisTurn = 0;

  /** @param onGap told of any time for which the worker stood idle while its mail waited */
  constructor(private readonly onGap?: (gapMs: number) => void) {}

  /** Returns the time at which the mail's work starts. */
  book(pace: Pace, createdAtMs: number, atMs: number): number {
    const wasWaiting = createdAtMs <= this.freeAtMs;
    const startAtMs = Math.max(this.freeAtMs, wasWaiting ? atMs - this.lateMs : atMs);
    if (wasWaiting && startAtMs > this.freeAtMs) this.onGap?.(startAtMs - this.freeAtMs);
    this.freeAtMs = pace.pool
      ? this.sends.open(startAtMs, pace, pace.pool)
      : startAtMs + pace.slotMs;
    return startAtMs;
  }

  noteDone(dueAtMs: number, atMs: number): void {
    this.lateMs = Math.min(MAX_FORGIVEN_MS, Math.max(0, atMs - dueAtMs));
  }

  /** Called after a wait that was meant, such as a pause, so that it does not count as a gap. */
  readonly rest = (): void => {
    if (this.freeAtMs < nowMs()) this.freeAtMs = -Infinity;
  };

  /**
   * Takes a mail's time, or in a pool the time until its call starts. It returns nothing to wait for
   * if that is slept off with a later mail's.
   */
  take(pace: Pace, createdAtMs: number, onBooked?: (atMs: number) => void): Promise<void> | null {
    const atMs = nowMs();
    const startAtMs = this.book(pace, createdAtMs, atMs);
    onBooked?.(startAtMs);
    const dueAtMs = startAtMs + (pace.pool ? 0 : pace.handlerMs);
    const minSleepMs = pace.slotMs < 1 ? MIN_FAST_SLEEP_MS : MIN_SLEEP_MS;
    if (dueAtMs - atMs >= minSleepMs || ++this.mailsThisTurn === MAX_MAILS_PER_TURN) {
      return this.sleepUntil(dueAtMs, pace);
    }
    this.noteDone(dueAtMs, atMs);
    return null;
  }

  private async sleepUntil(dueAtMs: number, { slotMs }: Pace): Promise<void> {
    this.mailsThisTurn = 0;
    if (dueAtMs > nowMs()) await delay(Math.round(dueAtMs - nowMs()));
    if (slotMs < MIN_SLEEP_MS) await ownTurn();
    this.noteDone(dueAtMs, nowMs());
  }
}
