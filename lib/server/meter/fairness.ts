import { max, sum } from 'd3-array';
import { formatDuration } from '../../lab/format';
import { nowMs } from './clock';
import { watchFullMachine } from './full-machine';
import { Stalls, type Span } from './stalls';

/** A figure is disturbed once over this share of the time that it measures has been lost. */
const MAX_LOST_SHARE = 0.1;
/** Less than this is never held against a figure, since a quiet machine loses as much now and then. */
const MIN_LOST_MS = 50;
/** Pacers make up for shorter stalls, so those lengthen short waits and leave rates and long queues alone. */
const RATE_STALL_MS = 100;
/** What a worker needs between two fetches, apart from the network. */
const USUAL_GAP_MS = 5;
/** A cluster fills the machine for a moment by itself, as it elects a leader. */
const MAX_FULL_SHARE = 0.5;

export const SHORT_OF_CPU = 'the workers were short of CPU';

/** One mail's wait, which may be still going on. */
export interface Wait {
  createdAtMs: number;
  waitMs: number;
  /** What only its lab knows it to have lost, by cause. */
  alsoLostMs?: Record<string, number>;
}

/** The time that a figure rests on. */
export interface Basis {
  /** A stretch of the workers' work. */
  span?: Span;
  /** How long that will be in the end, so that it is not judged by its start. */
  plannedMs?: number;
  /** Each is judged by itself, since a stall that is nothing to the stretch can be all of one wait. */
  waits?: Wait[];
  leverage?: number;
}

export type RequestTimer = <Answer>(request: Promise<Answer>) => Promise<Answer>;

export const spanOf = ({ createdAtMs, waitMs }: Wait): Span => ({
  fromMs: createdAtMs,
  toMs: createdAtMs + waitMs,
});

export const since = (fromMs: number): Span => ({ fromMs, toMs: nowMs() });

/** The one rule. `lostMs` has the time that each cause took from a figure which spans `spanMs`. */
function causeAmong(lostMs: Record<string, number>, spanMs: number): string | undefined {
  const allowedMs = Math.max(MIN_LOST_MS, MAX_LOST_SHARE * spanMs);
  const [cause, forMs] = Object.entries(lostMs).find(([, ms]) => ms > allowedMs) ?? [];
  return cause && `${cause} for ${formatDuration(forMs)}`;
}

/** Keeps account of the time that one run loses to the machine, and judges any part of the run by that. */
export class Fairness {
  private readonly overdueAtMs = new Map<Promise<unknown>, number>();
  private readonly brokerStalls = new Stalls(() => [...this.overdueAtMs.values()]);
  private readonly gapsByWorker: Stalls[] = [];
  private fullMachine: Stalls | undefined;
  private roundTripMs = Infinity;

  constructor(private readonly serverStalls: Stalls) {}

  /** From now on, a machine with no idle core counts against a stretch. */
  watchMachine(signal: AbortSignal): void {
    this.fullMachine ??= watchFullMachine(signal);
  }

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
        this.brokerStalls.add(since(overdueAtMs));
      }
    };
  }

  /** Makes the function that one worker tells of its gaps. A commit and a fetch are no loss. */
  gapCounter(): (gapMs: number) => void {
    const gaps = new Stalls(() => [], 0);
    this.gapsByWorker.push(gaps);
    return (gapMs) => {
      if (this.excessOf(gapMs) > 0) gaps.add(since(nowMs() - this.excessOf(gapMs)));
    };
  }

  /** The part of a worker's idle time that is more than a commit and a fetch take. */
  readonly excessOf = (idleMs: number): number =>
    Math.max(0, idleMs - USUAL_GAP_MS - 2 * this.roundTripMs);

  /** Says why a figure is not a fair test; undefined if it is. */
  judge({ span, plannedMs = 0, waits = [], leverage = 1 }: Basis): string | undefined {
    const ofSpan =
      span &&
      causeAmong(this.lossesIn(span), Math.max(plannedMs, span.toMs - span.fromMs) / leverage);
    const ofWait = (wait: Wait): string | undefined =>
      causeAmong(
        {
          ...this.stallsIn(spanOf(wait), Math.min(RATE_STALL_MS, wait.waitMs / 20)),
          ...wait.alsoLostMs,
        },
        wait.waitMs,
      );
    return ofSpan ?? waits.map(ofWait).find(Boolean);
  }

  /** The time to allow for. A stall is also a gap, and the server's is also the broker's, so the worst cause stands for all. */
  readonly lostMsIn = (during: Span | Wait): number => {
    const isWait = 'waitMs' in during;
    const span = isWait ? spanOf(during) : during;
    const lostMs = [this.lossesIn(span), this.stallsIn(span, isWait ? 0 : RATE_STALL_MS)].flatMap(
      Object.values<number>,
    );
    return Math.max(...lostMs) + sum(Object.values((isWait && during.alsoLostMs) || {}));
  };

  private lossesIn(span: Span): Record<string, number> {
    const fullMs = this.fullMachine?.lostMsIn(span, 0) ?? 0;
    return {
      ...this.stallsIn(span, RATE_STALL_MS),
      [SHORT_OF_CPU]: max(this.gapsByWorker, (gaps) => gaps.lostMsIn(span, 0)) ?? 0,
      'the machine was short of CPU':
        fullMs > MAX_FULL_SHARE * (span.toMs - span.fromMs) ? fullMs : 0,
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
