import { nowMs } from '../../workload/clock';

export class RaceClock {
  startedAtMs = NaN;
  /** Also resolves if the run ends first, so that no worker is left waiting at the line. */
  readonly started: Promise<void>;
  private release: (() => void) | undefined;

  constructor(signal: AbortSignal) {
    this.started = new Promise((resolve) => (this.release = resolve));
    signal.addEventListener('abort', () => Number.isNaN(this.startedAtMs) && this.start());
  }

  start(): void {
    this.startedAtMs = nowMs();
    this.release?.();
  }

  elapsedMs(): number {
    return nowMs() - this.startedAtMs;
  }
}
