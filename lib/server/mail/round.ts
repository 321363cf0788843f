import { LATE_MS, type Call, type MailTimes, type RoundState } from '../../lab/round';
import { untilTrue } from '../kafka/until';
import { nowMs } from '../meter/clock';
import type { Result } from '../meter/measurements';
import type { RunContext } from '../meter/run-context';
import { runArrivals } from './arrivals';
import type { Booking } from './handler';
import type { MailEntry } from './ledger';

interface Play<Figures> {
  script: () => Promise<void>;
  sample: () => Figures;
  /** Gets the last sample, which then stays on the page. */
  conclude: (state: Figures & RoundState) => void;
}

/** How many of these mails, which have all been sent, were late. */
export function lateAmong(entries: readonly MailEntry[]): Result {
  const waits = entries.map(({ createdAtMs, waitMs }) => ({ createdAtMs, waitMs: waitMs ?? NaN }));
  const recount: Result['recount'] = (lostMsIn) =>
    waits.filter((wait) => wait.waitMs - lostMsIn(wait) > LATE_MS).length;
  return { value: recount(() => 0), recount };
}

/** The clock of a lab that draws each mail on a time line. */
export class Round {
  private startedAtMs = nowMs();

  constructor(private readonly context: RunContext) {}

  elapsedMs(atMs = nowMs()): number {
    return Math.round(atMs - this.startedAtMs);
  }

  readonly timesOf = ({ createdAtMs, waitMs }: MailEntry): MailTimes => ({
    createdAtMs: this.elapsedMs(createdAtMs),
    sentAtMs: waitMs === null ? null : this.elapsedMs(createdAtMs + waitMs),
  });

  callOf({ sequence, startAtMs, pace }: Booking, worker: number): Call {
    const fromMs = this.elapsedMs(startAtMs);
    return { worker, mail: sequence, fromMs, toMs: fromMs + pace.handlerMs };
  }

  /** Calls `arrive` so many times, the first after one gap. */
  arrivals(
    count: number,
    gapMs: number,
    arrive: (createdAtMs: number, index: number) => void,
  ): Promise<void> {
    let index = 0;
    const fromMs = nowMs();
    const span = { fromMs, toMs: fromMs + (count + 0.5) * gapMs };
    return runArrivals(
      () => gapMs,
      this.context.scope.signal,
      (atMs) => arrive(atMs, index++),
      span,
    );
  }

  until(test: () => boolean): Promise<void> {
    return untilTrue(test, 'The workers did not finish in time.', this.context.scope.signal);
  }

  /** Starts the clock again, and plays the script. */
  play<Figures>({ script, sample, conclude }: Play<Figures>): {
    sample: () => Figures & RoundState;
    isBusy: () => boolean;
  } {
    let last: (Figures & RoundState) | undefined;
    const look = (isFinished: boolean): Figures & RoundState => ({
      ...sample(),
      atMs: this.elapsedMs(),
      isFinished,
    });
    this.startedAtMs = nowMs();
    this.context.scope.background(async () => {
      await script();
      last = structuredClone(look(true));
      conclude(last);
    });
    return { sample: () => last ?? look(false), isBusy: () => !last };
  }
}
