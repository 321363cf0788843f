import { greatest, mean, range } from 'd3-array';
import type { DesignPlan } from '../../../lab/designs';
import { byKind, type Kind } from '../../../lab/kind';
import { racingDesign } from '../../../lab/race/plan';
import type { DesignResult } from '../../../lab/race/state';
import type { Handling } from '../../mail/handler';
import type { MailEntry } from '../../mail/ledger';
import { OrderReading, ServiceReading } from '../../mail/readings';
import { RunningDesign } from '../../mail/running-design';
import { summarise } from '../../meter/latency';
import type { RunContext } from '../../runs/lab';
import { Timeline } from './timeline';

/** One design in a race, with its workers and the readings of its ledger. */
export class Racer {
  readonly running: RunningDesign;
  readonly order: OrderReading;
  readonly urgentMail: MailEntry[] = [];
  private readonly service: ServiceReading;
  private readonly timelines: Timeline[] = [];

  constructor(
    private readonly context: RunContext,
    private readonly plan: DesignPlan,
    durationMs: number,
  ) {
    const handlings = byKind((kind) =>
      range(plan.workers[kind].count).map((): Handling => {
        const [pace, timeline] = [plan.workers[kind], new Timeline(durationMs)];
        this.timelines.push(timeline);
        const onBooked = (booked: Kind, atMs: number): void =>
          timeline.book(booked, atMs - this.startedAtMs, pace);
        return { pace, onBooked };
      }),
    );
    const design = racingDesign(plan, `${context.scope.prefix}.${plan.id}.email`);
    this.running = new RunningDesign(context, design, handlings);
    this.order = new OrderReading(this.running.ledger);
    this.service = new ServiceReading(this.running.ledger);
  }

  /** A race starts when its backlog is whole, even if that is of no mail. */
  private get startedAtMs(): number {
    return this.running.ledger.backlogs[0]?.backlog.createdAtMs ?? NaN;
  }

  /** @param ofRates why the race as a whole has not been a fair test */
  resultAt(atMs: number, ofRates?: string): DesignResult {
    const raceMs = atMs - this.startedAtMs;
    const waits = this.urgentMail.map(({ createdAtMs, waitMs }) => ({
      createdAtMs,
      waitMs: waitMs ?? atMs - createdAtMs,
    }));
    const longest = greatest(waits, ({ waitMs }) => waitMs);
    const busyShare = mean(this.timelines, (timeline) => timeline.busyShareBy(raceMs)) ?? 0;
    return {
      id: this.plan.id,
      ...byKind((kind) => this.service.sample(kind, atMs)),
      urgentWait: summarise(waits.map(({ waitMs }) => waitMs)),
      overtook: { ...this.order.overtook },
      duplicates: this.running.ledger.duplicates,
      idlePercent: raceMs < 500 ? null : Math.round(100 * Math.max(0, 1 - busyShare)),
      timelines: this.timelines.map((timeline) => timeline.marksBy(raceMs)),
      disturbance: ofRates ?? (longest && this.context.fairness.judgeWait(longest)),
    };
  }
}
