import { greatest, mean, range } from 'd3-array';
import type { Design } from '../../../lab/design';
import type { DesignPlan } from '../../../lab/designs';
import { byKind } from '../../../lab/kind';
import { racingDesign } from '../../../lab/race/plan';
import type { DesignResult } from '../../../lab/race/state';
import { mailHandler, type MailHandler } from '../../mail/handler';
import { Ledger, type MailEntry } from '../../mail/ledger';
import { OrderReading, ServiceReading } from '../../mail/readings';
import { Workers } from '../../mail/workers';
import { summarise } from '../../meter/latency';
import type { RunContext } from '../../runs/lab';
import { Timeline } from './timeline';

/** One design in a race, with its workers and the readings of its ledger. */
export class Racer {
  readonly design: Design;
  readonly ledger = new Ledger();
  readonly order = new OrderReading(this.ledger);
  readonly urgentMail: MailEntry[] = [];
  private readonly service = new ServiceReading(this.ledger);
  private readonly timelines: Timeline[] = [];

  /** @param startedAtMs is asked only once the race has begun */
  constructor(
    private readonly context: RunContext,
    private readonly plan: DesignPlan,
    private readonly startedAtMs: () => number,
  ) {
    this.design = racingDesign(plan, `${context.scope.prefix}.${plan.id}.email`);
  }

  join(durationMs: number): Promise<void> {
    const { context, design, plan } = this;
    const handlers = byKind((kind) =>
      range(plan.workers[kind].count).map((): MailHandler => {
        const [pace, timeline] = [plan.workers[kind], new Timeline(durationMs)];
        this.timelines.push(timeline);
        return mailHandler(context, this.ledger, {
          pace,
          onBooked: (mailKind, atMs) => timeline.book(mailKind, atMs - this.startedAtMs(), pace),
        });
      }),
    );
    return new Workers(context.scope, design.lanes).startDesign(design, handlers);
  }

  /** @param ofRates why the race as a whole has not been a fair test */
  resultAt(atMs: number, ofRates?: string): DesignResult {
    const raceMs = atMs - this.startedAtMs();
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
      duplicates: this.ledger.duplicates,
      idlePercent: raceMs < 500 ? null : Math.round(100 * Math.max(0, 1 - busyShare)),
      timelines: this.timelines.map((timeline) => timeline.marksBy(raceMs)),
      disturbance: ofRates ?? (longest && this.context.fairness.judgeWait(longest)),
    };
  }
}
