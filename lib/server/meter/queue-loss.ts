import type { Pace } from '../../lab/pace';
import type { Wait } from './fairness';

/**
 * The time that the machine has added to each wait at one worker, by all causes together. A mail
 * loses what the worker stood idle over it, and inherits what the mail ahead of it had lost.
 */
export class QueueLoss {
  private freeAtMs = -Infinity;
  private carriedMs = 0;
  /** By the time of a mail's creation. */
  private readonly bookings = new Map<number, { lostMs: number; dueAtMs: number }>();

  /** @param excessOf gives the part of an idle time that a quiet machine would not have taken */
  constructor(private readonly excessOf: (idleMs: number) => number) {}

  book(createdAtMs: number, startAtMs: number, { handlerMs, slotMs }: Pace): void {
    const inheritedMs = Math.min(this.carriedMs, Math.max(0, this.freeAtMs - createdAtMs));
    const lostMs = inheritedMs + this.excessOf(startAtMs - Math.max(this.freeAtMs, createdAtMs));
    this.bookings.set(createdAtMs, { lostMs, dueAtMs: startAtMs + handlerMs });
    [this.carriedMs, this.freeAtMs] = [lostMs, startAtMs + slotMs];
  }

  /** For mail of another kind, which keeps the worker busy whatever was lost before it. */
  bookOther(startAtMs: number, { slotMs }: Pace): void {
    [this.carriedMs, this.freeAtMs] = [0, startAtMs + slotMs];
  }

  /** Undefined for a mail that this worker has not begun. */
  lostMsBy({ createdAtMs, waitMs }: Wait): number | undefined {
    const booking = this.bookings.get(createdAtMs);
    return booking && booking.lostMs + Math.max(0, createdAtMs + waitMs - booking.dueAtMs);
  }
}
