import { max } from 'd3-array';
import { formatDuration } from '../../lab/format';
import { nowMs } from './clock';
import { timeFullMachine } from './full-machine';
import { Stalls, type Span } from './stalls';

/** A figure is unfair once over this share of the time that it measures has been lost. */
const MAX_LOST_SHARE = 0.1;
/** Less than this is never held against a figure, since a quiet machine loses as much now and then. */
const MIN_LOST_MS = 50;
/** Pacers make up for shorter stalls, so those lengthen short waits and leave rates and long queues alone. */
const RATE_STALL_MS = 100;
/** What a worker needs between two fetches, apart from the network. */
const USUAL_GAP_MS = 5;
/** A cluster fills the machine for a moment by itself, as it elects a leader. */
const MAX_FULL_SHARE = 0.5;

/** One mail's wait, which may be still going on. */
export interface Wait {
  createdAtMs: number;
  waitMs: number;
}

export type RequestTimer = <Answer>(request: Promise<Answer>) => Promise<Answer>;

/** Says why the work since some moment has not been a fair test; undefined if it has been. */
export type Judge = () => string | undefined;

/** The one rule. `lostMs` has the time that each cause took from a figure which spans `spanMs`. */
function causeAmong(lostMs: Record<string, number>, spanMs: number): string | undefined {
  const allowedMs = Math.max(MIN_LOST_MS, MAX_LOST_SHARE * spanMs);
  const [cause, forMs] = Object.entries(lostMs).find(([, ms]) => ms > allowedMs) ?? [];
  return cause && `${cause} for ${formatDuration(forMs)}`;
}

/** Keeps account of the time that one run loses to the machine, and judges its figures by that. */
export class Fairness {
  private readonly overdueAtMs = new Map<Promise<unknown>, number>();
  private readonly brokerStalls = new Stalls(() => [...this.overdueAtMs.values()]);
  private roundTripMs = Infinity;
  /** By worker. */
  private readonly lostToGapsMs: number[] = [];

  constructor(private readonly serverStalls: Stalls) {}

  /** Times requests of one kind. The broker has stalled for as long as one takes over twice the quickest. */
  requestTimer(): RequestTimer {
    let quickestMs = Infinity;
    return async (request) => {
      const sentAtMs = nowMs();
      const overdueAtMs = sentAtMs + 2 * quickestMs;
      this.overdueAtMs.set(request, overdueAtMs);
      try {
        const answer = await request;
        quickestMs = Math.min(quickestMs, nowMs() - sentAtMs);
        this.roundTripMs = Math.min(this.roundTripMs, quickestMs);
        return answer;
      } finally {
        this.overdueAtMs.delete(request);
        this.brokerStalls.add({ fromMs: overdueAtMs, toMs: nowMs() });
      }
    };
  }

  /** Makes the function that one worker tells of its gaps. A commit and a fetch are no loss. */
  gapCounter(): (gapMs: number) => void {
    const lost = this.lostToGapsMs;
    const worker = lost.push(0) - 1;
    return (gapMs) => void (lost[worker] = (lost[worker] ?? 0) + this.excessOf(gapMs));
  }

  /** The part of a worker's idle time that is more than a commit and a fetch take. */
  readonly excessOf = (idleMs: number): number =>
    Math.max(0, idleMs - USUAL_GAP_MS - 2 * this.roundTripMs);

  /** @param lostMs as a `QueueLoss` has added it up */
  judgeQueuedWait(wait: Wait, lostMs: number): string | undefined {
    return (
      this.judgeWait(wait) ?? causeAmong({ 'the workers were short of CPU': lostMs }, wait.waitMs)
    );
  }

  /** @param wholeAtMs when the backlog that the mail met was whole */
  judgeWait({ createdAtMs, waitMs }: Wait, wholeAtMs = -Infinity): string | undefined {
    const span = { fromMs: createdAtMs, toMs: createdAtMs + waitMs };
    const fillMs = Math.min(waitMs, wholeAtMs - createdAtMs);
    const stalls = this.stallsIn(span, Math.min(RATE_STALL_MS, waitMs / 20));
    return causeAmong({ ...stalls, 'the backlog was still being written': fillMs }, waitMs);
  }

  /**
   * Begins to judge a rate, or a time that depends on one.
   *
   * @param plannedMs how long it will go on, if that is known, so that it is not judged by its start
   * @param leverage how many times over the figure feels each moment that is lost
   */
  begin({ plannedMs = 0, leverage = 1 } = {}): Judge {
    const fromMs = nowMs();
    const before = [...this.lostToGapsMs];
    return () => {
      const toMs = nowMs();
      const gapsMs = max(this.lostToGapsMs, (ms, worker) => ms - (before[worker] ?? 0)) ?? 0;
      const stalls = this.stallsIn({ fromMs, toMs }, RATE_STALL_MS);
      const spanMs = Math.max(plannedMs, toMs - fromMs) / leverage;
      return causeAmong({ ...stalls, 'the workers were short of CPU': gapsMs }, spanMs);
    };
  }

  /** Begins to judge one mail's wait, which in a queue also depends on a rate. */
  beginWait(createdAtMs: number, wholeAtMs?: () => number): Judge {
    const ofRates = this.begin();
    return () =>
      this.judgeWait({ createdAtMs, waitMs: nowMs() - createdAtMs }, wholeAtMs?.()) ?? ofRates();
  }

  /** For a want of CPU that shows only in the machine's: in other processes, or in gaps too short to count. */
  beginOnWholeMachine({ leverage = 1 } = {}): Judge {
    const [ofStalls, fromMs, endSampling] = [this.begin({ leverage }), nowMs(), timeFullMachine()];
    return () => {
      const [spanMs, fullMs] = [nowMs() - fromMs, endSampling()];
      const lostMs = fullMs > MAX_FULL_SHARE * spanMs ? fullMs : 0;
      return ofStalls() ?? causeAmong({ 'the machine was short of CPU': lostMs }, spanMs);
    };
  }

  /** The server comes first, because while it is stalled the broker seems to be too. */
  private stallsIn(span: Span, minMs: number): Record<string, number> {
    return {
      'the lab server stalled': this.serverStalls.lostMsIn(span, minMs),
      'the broker stalled': this.brokerStalls.lostMsIn(span, minMs),
    };
  }
}
