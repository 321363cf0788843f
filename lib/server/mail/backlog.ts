import { once } from 'node:events';
import pLimit from 'p-limit';
import { nowMs } from '../meter/clock';
import type { Mail } from './mail';

export interface BacklogPlan {
  size: number;
  clientId: string;
  /** By the mail's place in the backlog. Left out for mail without keys. */
  userOf?: (index: number) => string | undefined;
  /** Resolves when the machine can carry this backlog, or `signal` aborts. */
  untilRoom?: (signal: AbortSignal) => Promise<void>;
}

/** The sequences of a run's nth backlog start at n times this, which no run's single mails reach. */
export const BACKLOG_RANGE = 100_000_000;

/** One backlog is written at a time, so that each is whole soon after it has begun. */
const inTurn = pLimit(1);
const unwritten: Backlog[] = [];

/** A range of bulk mail. No worker starts on it until it is whole, however slowly it is written. */
export class Backlog {
  readonly kind = 'bulk';
  readonly size: number;
  written = 0;
  beganAtMs: number | null = null;
  /** When the writing ended: with the backlog whole, or cancelled. */
  endedAtMs: number | null = null;
  private readonly ending = new EventTarget();
  readonly ended = once(this.ending, 'end');
  private readonly cancellation = new AbortController();
  isCancelled = false;

  /** @param first the sequence of its first mail */
  constructor(
    readonly first: number,
    readonly plan: BacklogPlan,
  ) {
    this.size = plan.size;
  }

  /** Its mail waits from the moment that it is whole, so that the writing is nobody's wait. */
  get createdAtMs(): number {
    return this.endedAtMs ?? this.beganAtMs ?? NaN;
  }

  /** How many backlogs, of any run, were asked for earlier and are not yet written. */
  get backlogsAhead(): number {
    return Math.max(0, unwritten.indexOf(this));
  }

  cancel(): void {
    this.isCancelled = true;
    this.cancellation.abort();
  }

  /** @param store writes the mails, and stops early if `signal` aborts */
  async write(runEnded: AbortSignal, store: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const signal = AbortSignal.any([runEnded, this.cancellation.signal]);
    unwritten.push(this);
    try {
      await this.plan.untilRoom?.(signal);
      await inTurn(async () => {
        if (signal.aborted) return;
        this.beganAtMs = nowMs();
        await store(signal);
      });
    } finally {
      unwritten.splice(unwritten.indexOf(this), 1);
      this.endedAtMs = nowMs();
      this.ending.dispatchEvent(new Event('end'));
    }
  }

  mailAt(index: number): Mail {
    const { clientId, userOf } = this.plan;
    const createdAtMs = Math.floor(this.createdAtMs);
    return { clientId, user: userOf?.(index), sequence: this.first + index, createdAtMs };
  }
}
