import type { DesignState } from '../../../lab/lanes/state';
import { hasMailWaiting, type BacklogEntry, type MailEntry } from '../../mail/ledger';
import type { Fairness, Judge, Wait } from '../../meter/fairness';
import { PeriodLatency } from '../../meter/latency';
import type { Result } from '../lab';

export function isBlocking(entry: BacklogEntry): boolean {
  const { beganAtMs, endedAtMs } = entry.backlog;
  return beganAtMs !== null && (endedAtMs === null || hasMailWaiting(entry));
}

/** What one backlog does to one design: how long it takes to drain, and how long urgent mail waits. */
export class UnderBacklog {
  readonly waits = new PeriodLatency();
  /** The longest urgent wait, once nothing can change it. A backlog that was cut short has none. */
  result: Result | null = null;
  private waitingCount = 0;
  private longest: Wait | null = null;
  private judge: Judge | null = null;
  private disturbance: string | undefined;

  /** @param caveat what the reader has already done to spoil it */
  constructor(
    readonly entry: BacklogEntry,
    private readonly fairness: Fairness,
    private readonly isOneLane: boolean,
    private caveat?: string,
  ) {
    // The lesson works this wait out to the second, so half of the usual loss spoils it.
    void entry.backlog.ended.then(() => (this.judge = fairness.begin({ leverage: 2 })));
  }

  /** Returns what to call with the mail's wait, once it is sent. */
  track({ createdAtMs }: MailEntry): (waitMs: number) => void {
    this.waitingCount += 1;
    return (waitMs) => {
      this.waitingCount -= 1;
      this.waits.record(waitMs);
      if (waitMs > (this.longest?.waitMs ?? 0)) this.longest = { createdAtMs, waitMs };
    };
  }

  review(isPaused: boolean): void {
    const { entry, longest } = this;
    if (this.result) return;
    if (isPaused && isBlocking(entry)) this.caveat ??= 'the workers were paused';
    if (isBlocking(entry) || entry.backlog.endedAtMs === null) return;
    this.disturbance ??= this.judge?.();
    this.judge = null;
    if (!longest || this.waitingCount > 0 || entry.sent < entry.backlog.size) return;
    const disturbance = this.disturbance ?? this.fairness.judgeWait(longest, this.heldUntilMs);
    this.result = { value: this.waits.summary()?.maxMs ?? NaN, caveat: this.caveat, disturbance };
  }

  /** Urgent mail waits for the backlog to be whole, unless it has a lane of its own. */
  get heldUntilMs(): number {
    return this.isOneLane ? (this.entry.backlog.endedAtMs ?? Infinity) : 0;
  }

  get bulk(): DesignState['bulk'] {
    const { backlog, sent, discarded, lastReceiptAtMs } = this.entry;
    const drainedInMs =
      sent === backlog.size ? Math.round(lastReceiptAtMs - backlog.createdAtMs) : null;
    const { disturbance } = this;
    return { written: backlog.written, sent, discarded, drainedInMs, disturbance };
  }
}
