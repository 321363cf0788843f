import type { LaneState } from '../../../lab/lanes/state';
import { RecentLatency } from '../../meter/latency';
import { RateOfChange } from '../../meter/rate';

/** What the workers of one lane have done. */
export class LaneMeter {
  private readonly latency = new RecentLatency();
  private readonly sendRate = new RateOfChange();
  private readonly readRate = new RateOfChange();
  private readonly nextOffsets: number[] = [];
  private sent = 0;
  private read = 0;

  nextOffset(partition: number): number {
    return this.nextOffsets[partition] ?? 0;
  }

  /** Any record that a worker is done with: sent, discarded or failed. */
  recordRead(partition: number, offset: number): void {
    this.nextOffsets[partition] = offset + 1;
    this.read += 1;
  }

  recordSent(latencyMs: number, nowMs: number): void {
    this.latency.record(latencyMs, nowMs);
    this.sent += 1;
  }

  sample(
    lag: number | null,
    nowMs: number,
  ): Pick<LaneState, 'latency' | 'sentPerSecond' | 'drainMs'> {
    const readPerSecond = this.readRate.perSecond(this.read, nowMs);
    let drainMs = lag === 0 ? 0 : null;
    if (lag && readPerSecond) drainMs = Math.round((lag / readPerSecond) * 1_000);
    return {
      latency: this.latency.summary(nowMs),
      sentPerSecond: this.sendRate.perSecond(this.sent, nowMs),
      drainMs,
    };
  }
}
