import { setTimeout as delay } from 'node:timers/promises';
import type { Kind } from '../../../lab/kind';
import type { Pace } from '../../../lab/race/heat';
import { TIMELINE_MARKS, TIMELINE_SLOTS } from '../../../lab/race/state';
import { PacedProvider } from '../../workload/paced-provider';

/** One worker's time. Mails are booked end to end, so no design can use more than it was given. */
export class RaceWorker {
  private readonly provider: PacedProvider;
  private readonly timeline = Buffer.alloc(TIMELINE_SLOTS, TIMELINE_MARKS.idle);
  private bookedMs = 0;
  private freeAtMs = 0;

  constructor(
    private readonly pace: Pace,
    private readonly raceDurationMs: number,
  ) {
    this.provider = new PacedProvider(1_000 / pace.slotMs);
  }

  /** All times are from the start of the race. */
  async send(kind: Kind, createdAtMs: number, atMs: number): Promise<void> {
    const { handlerMs, slotMs } = this.pace;
    this.freeAtMs = atMs + this.provider.book(createdAtMs, atMs);
    this.bookedMs += slotMs;
    const startAtMs = this.freeAtMs - slotMs;
    this.timeline.fill(TIMELINE_MARKS[kind], this.slotAt(startAtMs), this.slotAt(this.freeAtMs));
    const busyMs = Math.round(startAtMs + handlerMs - atMs);
    if (busyMs > 0) await delay(busyMs);
  }

  busyMsBy(atMs: number): number {
    return this.bookedMs - Math.max(0, this.freeAtMs - atMs);
  }

  timelineBy(atMs: number): string {
    return this.timeline.toString('ascii', 0, this.slotAt(atMs));
  }

  private slotAt(atMs: number): number {
    const slot = Math.round((atMs / this.raceDurationMs) * TIMELINE_SLOTS);
    return Math.min(TIMELINE_SLOTS, Math.max(0, slot));
  }
}
