const WINDOW_MS = 1_000;

/** How fast a counter has risen over about the last second. */
export class RateOfChange {
  private readonly readings: { atMs: number; total: number }[] = [];

  /** Null until half a window has passed. */
  perSecond(total: number, nowMs: number): number | null {
    this.readings.push({ atMs: nowMs, total });
    while (nowMs - (this.readings[1]?.atMs ?? nowMs) >= WINDOW_MS) this.readings.shift();
    const [oldest] = this.readings;
    if (!oldest || nowMs - oldest.atMs < WINDOW_MS / 2) return null;
    return Math.round(((total - oldest.total) * 1_000) / (nowMs - oldest.atMs));
  }
}
