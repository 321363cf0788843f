import { createHistogram } from 'node:perf_hooks';
import type { LatencySummary } from '../../lab/latency';

export const RECENT_MS = 5_000;
const RECENT_SAMPLES = 1_000;
const TICKS_PER_MS = 100;

export function roundMs(ms: number): number {
  return Math.round(ms * 100) / 100;
}

/** Nearest-rank percentiles, so that each one is a latency that some mail really had. */
export function summarise(latenciesMs: ArrayLike<number>): LatencySummary | null {
  const sorted = new Float64Array(latenciesMs).sort();
  if (sorted.length === 0) return null;
  const at = (percent: number): number =>
    roundMs(sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? NaN);
  return { count: sorted.length, p50Ms: at(50), p99Ms: at(99), maxMs: at(100) };
}

/** The latencies of the last five seconds; in a busy lane, of the last 1,000 mails. */
export class RecentLatency {
  private readonly latenciesMs = new Float64Array(RECENT_SAMPLES);
  private readonly finishedAtMs = new Float64Array(RECENT_SAMPLES).fill(-Infinity);
  private next = 0;

  record(latencyMs: number, nowMs: number): void {
    this.latenciesMs[this.next] = latencyMs;
    this.finishedAtMs[this.next] = nowMs;
    this.next = (this.next + 1) % RECENT_SAMPLES;
  }

  summary(nowMs: number): LatencySummary | null {
    const isRecent = (back: number): boolean =>
      (this.finishedAtMs.at(this.next - 1 - back) ?? -Infinity) >= nowMs - RECENT_MS;
    // A full ring is in no order, but a percentile needs none.
    if (isRecent(RECENT_SAMPLES - 1)) return summarise(this.latenciesMs);
    const recentMs: number[] = [];
    while (isRecent(recentMs.length))
      recentMs.push(this.latenciesMs.at(this.next - 1 - recentMs.length) ?? NaN);
    return summarise(recentMs);
  }
}

/** Every latency of a period, to three significant digits, in constant memory. */
export class PeriodLatency {
  private readonly histogram = createHistogram({ highest: 2 * 3_600_000 * TICKS_PER_MS });
  private maxMs = 0;
  private cached: LatencySummary | null = null;

  record(latencyMs: number): void {
    this.histogram.record(Math.max(1, Math.round(latencyMs * TICKS_PER_MS)));
    this.maxMs = Math.max(this.maxMs, roundMs(latencyMs));
    this.cached = null;
  }

  summary(): LatencySummary | null {
    const { histogram, maxMs } = this;
    if (histogram.count === 0) return null;
    // The histogram rounds a rank to the nearest, which would understate a small sample's tail.
    const at = (percent: number): number => {
      const rank = Math.ceil((percent * histogram.count) / 100);
      return Math.min(maxMs, histogram.percentile((100 * rank) / histogram.count) / TICKS_PER_MS);
    };
    return (this.cached ??= { count: histogram.count, p50Ms: at(50), p99Ms: at(99), maxMs });
  }
}
