import { setTimeout as delay } from 'node:timers/promises';
import { cumsum } from 'd3-array';
import type { Kind } from '../../../lab/kind';
import { HANG, type RacePlan } from '../../../lab/race/plan';
import { BAD_RECIPIENT, KILL_AT_MS, SLOW_TAIL } from '../../../planner/troubles';
import type { Traffic } from '../../mail/traffic';
import type { Span } from '../../meter/stalls';
import type { Scope } from '../../kafka/scope';

/** Decides which calls of a race are slow and which fail, the same for every design. */
export class ProviderFaults {
  /** Both are by sequence. */
  private readonly slowUrgent = new Set<number>();
  private readonly failing = new Set<number>();
  private urgentCount = 0;

  constructor(private readonly plan: RacePlan) {}

  /** Counts urgent mail apart from bulk, so that a short run has its full share of slow calls. */
  noteUrgent(sequence: number): void {
    if (++this.urgentCount % SLOW_TAIL.every === 10) this.slowUrgent.add(sequence);
  }

  callMsOf(sequence: number, kind: Kind, usualMs: number): number {
    if (this.plan.hasHangs && kind === 'bulk' && sequence % HANG.every === HANG.every / 2)
      return HANG.ms;
    if (!this.plan.troubles?.chosen.includes('slow-tail')) return usualMs;
    const isSlow =
      kind === 'urgent' ? this.slowUrgent.has(sequence) : sequence % SLOW_TAIL.every === 0;
    return isSlow ? SLOW_TAIL.factor * usualMs : usualMs;
  }

  readonly fails = (sequence: number): boolean => this.failing.has(sequence);

  begin(scope: Scope, traffic: Traffic, span: Span, kill: () => Promise<unknown>): void {
    const { chosen = [], retryWaitsMs = [] } = this.plan.troubles ?? {};
    if (chosen.includes('killed-worker'))
      scope.background(() => delay(KILL_AT_MS, null, { signal: scope.signal }).then(kill));
    if (!chosen.includes('bad-recipient')) return;

    const { every, minGapMs } = BAD_RECIPIENT;
    const gapMs = Math.max(minGapMs, (1_000 * every) / this.plan.traffic.perSecond.urgent);
    const tryOnce = (createdAtMs: number): void => {
      const [entry] = traffic.send({ kind: 'urgent', user: 'unreachable', createdAtMs });
      if (entry) this.failing.add(entry.sequence);
    };
    // Every try fails, so when each one comes is known from the start.
    for (const afterMs of cumsum([0, ...retryWaitsMs])) {
      const fromMs = span.fromMs + afterMs + minGapMs - gapMs;
      traffic.keepSending(() => gapMs, tryOnce, { ...span, fromMs });
    }
  }
}
