/** Allows so many events in any window of time. */
export class RateLimit {
  private takenAtMs: number[] = [];

  constructor(
    private readonly count: number,
    private readonly windowMs = 1_000,
  ) {}

  tryTake(nowMs = performance.now()): boolean {
    this.takenAtMs = this.takenAtMs.filter((atMs) => nowMs - atMs < this.windowMs);
    if (this.takenAtMs.length >= this.count) return false;
    this.takenAtMs.push(nowMs);
    return true;
  }
}
