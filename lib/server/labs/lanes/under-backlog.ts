import type { Measurement } from '../../../lab/frame';
import type { DesignState } from '../../../lab/lanes/state';
import { hasMailWaiting, type BacklogEntry, type MailEntry } from '../../mail/ledger';
import { nowMs } from '../../meter/clock';
import type { Wait } from '../../meter/fairness';
import { PeriodLatency, roundMs } from '../../meter/latency';
import type { Result } from '../../meter/measurements';

export function isBlocking(entry: BacklogEntry): boolean {
  const { beganAtMs, endedAtMs } = entry.backlog;
  return beganAtMs !== null && (endedAtMs === null || hasMailWaiting(entry));
}

/** What one backlog does to one design: how long it takes to drain, and how long urgent mail waits. */
export class UnderBacklog {
  readonly waits = new PeriodLatency();
  private waitingCount = 0;
  private longest: Wait | null = null;
  private isMeasured = false;
  private disturbance: string | undefined;

  /**
   * @param report takes the longest urgent wait, and returns it as it is judged
   * @param caveat what the reader has already done to spoil it
   */
  constructor(
    readonly entry: BacklogEntry,
    private readonly isOneLane: boolean,
    private readonly report: (result: Result) => Measurement,
    private caveat?: string,
  ) {}

  /** Returns what to call with the mail's wait, once it is sent. */
  track({ createdAtMs }: MailEntry): (waitMs: number) => void {
    this.waitingCount += 1;
    return (waitMs) => {
      this.waitingCount -= 1;
      this.waits.record(waitMs);
      if (waitMs > (this.longest?.waitMs ?? 0)) this.longest = { createdAtMs, waitMs };
    };
  }

  /** Reports once nothing can change the result. A backlog that was cut short has none. */
  review(isPaused: boolean): void {
    const { entry, longest } = this;
    const { size, createdAtMs } = entry.backlog;
    if (isPaused && isBlocking(entry)) this.caveat ??= 'the workers were paused';
    if (this.isMeasured || entry.sent < size || this.waitingCount > 0 || !longest) return;
    this.isMeasured = true;
    const span = { fromMs: createdAtMs, toMs: entry.lastReceiptAtMs };
    const { caveat } = this;
    const judged = this.report({
      value: roundMs(longest.waitMs),
      caveat,
      span,
      waits: [this.withFill(longest)],
    });
    if (judged.isDisturbed) this.disturbance = judged.caveat;
  }

  /** Urgent mail waits for the backlog to be whole, unless it has a lane of its own. */
  withFill(wait: Wait): Wait {
    const wholeAtMs = this.isOneLane ? (this.entry.backlog.endedAtMs ?? nowMs()) : 0;
    const fillMs = Math.max(0, Math.min(wait.waitMs, wholeAtMs - wait.createdAtMs));
    return { ...wait, alsoLostMs: { 'the backlog was still being written': fillMs } };
  }

  get bulk(): DesignState['bulk'] {
    const { backlog, sent, discarded, lastReceiptAtMs } = this.entry;
    const drainedInMs =
      sent === backlog.size ? Math.round(lastReceiptAtMs - backlog.createdAtMs) : null;
    const { disturbance } = this;
    return { written: backlog.written, sent, discarded, drainedInMs, disturbance };
  }
}
