import { monitorEventLoopDelay } from 'node:perf_hooks';

const RESOLUTION_MS = 10;
const WINDOW_MS = 1_000;
const WINDOWS_KEPT = 3;

/** How late this process gets round to its work. Every wait that it measures includes that. */
export class ServerDelay {
  private recentMs: number[] = [];

  constructor() {
    const histogram = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
    histogram.enable();
    setInterval(() => {
      const worstMs = Math.max(0, Math.round(histogram.max / 1e6 - RESOLUTION_MS));
      this.recentMs = [...this.recentMs, worstMs].slice(-WINDOWS_KEPT);
      histogram.reset();
    }, WINDOW_MS).unref();
  }

  /** The longest delay of the last three seconds. */
  get worstMs(): number {
    return Math.max(0, ...this.recentMs);
  }
}
