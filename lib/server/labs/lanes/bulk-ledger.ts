import type { DesignState } from '../../../lab/lanes/state';
import { PeriodLatency } from '../../meter/latency';

/** What became of one backlog in one design. */
export class BulkLedger {
  /** Of the urgent mail created while this backlog was there. */
  readonly urgentLatency = new PeriodLatency();
  private sent = 0;
  private discarded = 0;
  private lastHandledAtMs = 0;
  private handledBits: Uint8Array | null = null;

  constructor(private readonly size: number) {}

  get handled(): number {
    return this.sent + this.discarded;
  }

  /** Returns false if this mail had been handled before. */
  record(sequence: number, outcome: 'sent' | 'discarded', nowMs: number): boolean {
    if (sequence >= this.size) throw new Error('This record is not part of the backlog.');
    const bits = (this.handledBits ??= new Uint8Array(Math.ceil(this.size / 8)));
    const byte = bits[sequence >> 3] ?? 0;
    const mask = 1 << (sequence & 7);
    if (byte & mask) return false;
    bits[sequence >> 3] = byte | mask;
    this[outcome] += 1;
    this.lastHandledAtMs = nowMs;
    return true;
  }

  tally(written: number, beganAtMs: number | null): DesignState['bulk'] {
    const isDrained = this.sent === this.size && beganAtMs !== null;
    return {
      // A worker can see a record before the writer hears that it was stored.
      written: Math.max(written, this.handled),
      sent: this.sent,
      discarded: this.discarded,
      drainedInMs: isDrained ? Math.round(this.lastHandledAtMs - beganAtMs) : null,
    };
  }
}
