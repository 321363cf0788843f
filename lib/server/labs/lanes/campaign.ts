import type { DesignId } from '../../../lab/lanes/designs';
import type { BacklogPhase } from '../../../lab/lanes/state';
import { BulkLedger } from './bulk-ledger';

/** One backlog, from the flip of the switch until the last design is rid of it. */
export class Campaign {
  written = 0;
  beganAtMs: number | null = null;
  fillEndedAtMs: number | null = null;
  /** Set when something other than the backlog itself affected the waits. */
  disturbance: string | undefined;
  private readonly cancellation = new AbortController();
  readonly cancelled = this.cancellation.signal;
  private readonly ledgers = new Map<DesignId, BulkLedger>();

  constructor(
    readonly number: number,
    readonly size: number,
    private readonly designs: DesignId[],
  ) {}

  ledger(design: DesignId): BulkLedger {
    const ledger = this.ledgers.get(design) ?? new BulkLedger(this.size);
    this.ledgers.set(design, ledger);
    return ledger;
  }

  cancel(): void {
    this.disturbance = 'the backlog was cancelled early';
    this.cancellation.abort();
  }

  isWaitingIn(design: DesignId): boolean {
    return (this.ledgers.get(design)?.handled ?? 0) < this.written;
  }

  get phase(): BacklogPhase {
    const isWriting = this.fillEndedAtMs === null;
    const isWaiting = isWriting || this.designs.some((design) => this.isWaitingIn(design));
    if (this.cancelled.aborted) return isWaiting ? 'discarding' : 'cancelled';
    if (this.beganAtMs === null) return 'queued';
    if (isWriting) return 'writing';
    return isWaiting ? 'draining' : 'drained';
  }

  /** Whether any of it is, or is about to be, in a topic. */
  get isInTheWay(): boolean {
    return ['writing', 'draining', 'discarding'].includes(this.phase);
  }
}
