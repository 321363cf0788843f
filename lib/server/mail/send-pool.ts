import type { Pace, Pool } from '../../lab/pace';

/** Books the calls of a worker that has several open at once. */
export class SendPool {
  private openUntilMs: number[] = [];
  private nextTurnAtMs = -Infinity;

  /** Returns when the next call may start: when it has both a free sender and a turn. */
  open(startAtMs: number, { handlerMs, slotMs }: Pace, { sendsAtOnce, aheadMs }: Pool): number {
    this.nextTurnAtMs = Math.max(this.nextTurnAtMs, startAtMs) + slotMs;
    this.openUntilMs = [...this.openUntilMs.filter((ms) => ms > startAtMs), startAtMs + handlerMs];
    const senderAtMs = this.openUntilMs.length < sendsAtOnce ? 0 : Math.min(...this.openUntilMs);
    return Math.max(startAtMs, senderAtMs, this.nextTurnAtMs - aheadMs);
  }
}
