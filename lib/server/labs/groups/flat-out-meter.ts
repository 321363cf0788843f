import { nowMs } from '../../meter/clock';
import type { Fairness, Judge } from '../../meter/fairness';
import type { Result } from '../lab';

const WINDOW_MS = 2_000;

/** Measures throughput only over stretches when nothing but the workers could limit it. */
export class FlatOutMeter {
  /** By the number of workers. A disturbed result stands only until there is a fair one. */
  readonly results = new Map<number, Result>();
  private stretch: { workerCount: number; atMs: number; sent: number; judge: Judge } | null = null;

  constructor(private readonly fairness: Fairness) {}

  /** @param workerCount null unless the group is settled and every partition has a backlog */
  observe(workerCount: number | null, sent: number): void {
    const { stretch, results } = this;
    const atMs = nowMs();
    if (stretch?.workerCount === workerCount) {
      if (atMs - stretch.atMs < WINDOW_MS) return;
      const value = Math.round(((sent - stretch.sent) * 1_000) / (atMs - stretch.atMs));
      const earlier = results.get(workerCount);
      if (!earlier || earlier.disturbance)
        results.set(workerCount, { value, disturbance: stretch.judge() });
    }
    this.stretch =
      workerCount === null ? null : { workerCount, atMs, sent, judge: this.fairness.begin() };
  }
}
