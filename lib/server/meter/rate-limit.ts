/** Allows so many events in any one second. */
export class RateLimit {
  private takenAtMs: number[] = [];

  constructor(private readonly perSecond: number) {}

  tryTake(nowMs = performance.now()): boolean {
    this.takenAtMs = this.takenAtMs.filter((atMs) => nowMs - atMs < 1_000);
    if (this.takenAtMs.length >= this.perSecond) return false;
    this.takenAtMs.push(nowMs);
    return true;
  }
}
