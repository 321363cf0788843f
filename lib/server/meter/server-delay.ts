import { nowMs } from './clock';
import { Stalls } from './stalls';

const TICK_MS = 10;

/**
 * How late this thread gets round to its work. Every wait that it measures includes that.
 * Node's `monitorEventLoopDelay` is no use here, because it drops the sample after each reset.
 */
export class ServerDelay {
  private tickedAtMs = nowMs();
  readonly stalls = new Stalls(() => [this.tickedAtMs + TICK_MS]);
  /** Each delay is shorter than the one before it, since a longer one makes the earlier ones moot. */
  private delays: { endedAtMs: number; delayMs: number }[] = [];

  constructor(private readonly keptMs = 3_000) {
    setInterval(() => this.tick(), TICK_MS).unref();
  }

  /** The longest delay that ended in the last `keptMs`, or has yet to end. */
  get worstMs(): number {
    return Math.max(this.delays[0]?.delayMs ?? 0, this.overdueMs());
  }

  private overdueMs(): number {
    return Math.max(0, Math.round(nowMs() - this.tickedAtMs - TICK_MS));
  }

  private tick(): void {
    const latest = { endedAtMs: nowMs(), delayMs: this.overdueMs() };
    this.stalls.add({ fromMs: this.tickedAtMs + TICK_MS, toMs: latest.endedAtMs });
    this.tickedAtMs = latest.endedAtMs;
    this.delays = this.delays.filter(
      ({ endedAtMs, delayMs }) =>
        delayMs > latest.delayMs && endedAtMs > latest.endedAtMs - this.keptMs,
    );
    this.delays.push(latest);
  }
}
