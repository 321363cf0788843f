import { max, mean, range } from 'd3-array';
import type { DesignPlan } from '../../../lab/designs';
import { byKind, type Kind } from '../../../lab/kind';
import { racingDesign } from '../../../lab/race/plan';
import type { DesignResult } from '../../../lab/race/state';
import type { Handling } from '../../mail/handler';
import type { MailEntry } from '../../mail/ledger';
import { OrderReading, ServiceReading } from '../../mail/readings';
import { RunningDesign } from '../../mail/running-design';
import type { Wait } from '../../meter/fairness';
import { summarise } from '../../meter/latency';
import { QueueLoss } from '../../meter/queue-loss';
import type { RunContext } from '../../runs/lab';
import { Timeline } from './timeline';

/** One design in a race, with its workers and the readings of its ledger. */
export class Racer {
  readonly running: RunningDesign;
  readonly order: OrderReading;
  readonly urgentMail: MailEntry[] = [];
  private readonly service: ServiceReading;
  private readonly timelines: Timeline[] = [];
  private readonly losses: QueueLoss[] = [];

  constructor(
    private readonly context: RunContext,
    private readonly plan: DesignPlan,
    durationMs: number,
  ) {
    const handlings = byKind((kind) =>
      range(plan.workers[kind].count).map((): Handling => {
        const [pace, timeline] = [plan.workers[kind], new Timeline(durationMs)];
        this.timelines.push(timeline);
        const loss = new QueueLoss(context.fairness.excessOf);
        this.losses.push(loss);
        const onBooked = (booked: Kind, createdAtMs: number, atMs: number): void => {
          timeline.book(booked, atMs - this.startedAtMs, pace);
          if (booked === 'urgent') loss.book(createdAtMs, atMs, pace);
          else loss.bookOther(atMs, pace);
        };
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
    const urgentWait = summarise(waits.map(({ waitMs }) => waitMs));
    // The p99 and the longest wait rest on these few mails. The p99 has been rounded.
    const longest = waits.filter(({ waitMs }) => waitMs + 1 >= (urgentWait?.p99Ms ?? Infinity));
    const busyShare = mean(this.timelines, (timeline) => timeline.busyShareBy(raceMs)) ?? 0;
    return {
      id: this.plan.id,
      ...byKind((kind) => this.service.sample(kind, atMs)),
      urgentWait,
      overtook: { ...this.order.overtook },
      duplicates: this.running.ledger.duplicates,
      idlePercent: raceMs < 500 ? null : Math.round(100 * Math.max(0, 1 - busyShare)),
      timelines: this.timelines.map((timeline) => timeline.marksBy(raceMs)),
      disturbance: ofRates ?? longest.map((wait) => this.judge(wait)).find(Boolean),
    };
  }

  private judge(wait: Wait): string | undefined {
    return this.context.fairness.judgeQueuedWait(
      wait,
      max(this.losses, (loss) => loss.lostMsBy(wait)) ?? 0,
    );
  }
}
