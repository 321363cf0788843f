import type { Kind } from '../../../lab/kind';
import type { Pace } from '../../../lab/pace';
import { TIMELINE_MARKS, TIMELINE_SLOTS } from '../../../lab/race/state';

/** What one worker's time was booked for. All times are from the start of the race. */
export class Timeline {
  private readonly marks = Buffer.alloc(TIMELINE_SLOTS, TIMELINE_MARKS.idle);
  private bookedMs = 0;
  private freeAtMs = 0;

  constructor(private readonly durationMs: number) {}

  book(kind: Kind, startAtMs: number, { slotMs }: Pace): void {
    this.bookedMs += slotMs;
    this.freeAtMs = startAtMs + slotMs;
    this.marks.fill(TIMELINE_MARKS[kind], this.slotAt(startAtMs), this.slotAt(this.freeAtMs));
  }

  busyShareBy(atMs: number): number {
    return (this.bookedMs - Math.max(0, this.freeAtMs - atMs)) / atMs;
  }

  marksBy(atMs: number): string {
    return this.marks.toString('ascii', 0, this.slotAt(atMs));
  }

  private slotAt(atMs: number): number {
    return Math.min(
      TIMELINE_SLOTS,
      Math.max(0, Math.round((atMs / this.durationMs) * TIMELINE_SLOTS)),
    );
  }
}
