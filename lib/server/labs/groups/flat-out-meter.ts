const WINDOW_MS = 2_000;

/** Measures throughput only over stretches when nothing but the workers could limit it. */
export class FlatOutMeter {
  readonly perSecondByWorkers: Record<number, number> = {};
  private stretch: { workerCount: number; atMs: number; sent: number } | null = null;

  /** @param workerCount null unless the group is settled and every partition has a backlog */
  observe(workerCount: number | null, sent: number, atMs: number): void {
    if (workerCount === null) {
      this.stretch = null;
    } else if (this.stretch?.workerCount !== workerCount) {
      this.stretch = { workerCount, atMs, sent };
    } else if (atMs - this.stretch.atMs >= WINDOW_MS) {
      const perSecond = ((sent - this.stretch.sent) * 1_000) / (atMs - this.stretch.atMs);
      this.perSecondByWorkers[workerCount] = Math.round(perSecond);
    }
  }
}
