import { cumsum, max, median, range } from 'd3-array';
import { randomBinomial, randomExponential, randomLcg } from 'd3-random';
import type { Demand } from '@/lib/planner/demand';

// Plays out the exported worker's rules mail by mail. It shares no arithmetic with the planner.

const STEADY_MAILS = 4_000;
const BURSTS = 5;
/** Random arrivals at one mail in each unit of time. Drawing them once saves most of a trial's work. */
const UNIT_ARRIVALS = cumsum(range(STEADY_MAILS), randomExponential.source(randomLcg(3))(1));

export interface Fleet {
  isOneTopic: boolean;
  workers: number;
  partitions: { urgent: number; bulk: number };
  sendsAtOnce: { urgent: number; bulk: number };
  quota: { usedPerSecond: number; urgentShare: number; aheadMs: number } | null;
}

export interface Trial {
  slowdown: number;
  workersLost: number;
  kafkaMs: number;
  /** The share of urgent mail that may miss the target. */
  unluckyShare: number;
  /** Whether a burst counts as cleared only once the queue behind it is gone too. */
  clearsBacklog: boolean;
  /** What one process can send in one lane. */
  maxPerSecond: number;
}

/** The senders of one lane. Calls end in the order that they began, so a queue of their ends is enough. */
class Senders {
  private readonly endsMs: number[] = [];

  constructor(private readonly count: number) {}

  get freeAtMs(): number {
    const index = this.endsMs.length - this.count;
    // Reading an array below zero is many times slower than this test.
    return index < 0 ? -Infinity : (this.endsMs[index] ?? NaN);
  }

  take(untilMs: number): void {
    this.endsMs.push(untilMs);
  }
}

/** One worker, which owns these shares of the two lanes. */
class Worker {
  private readonly urgent: Senders;
  private readonly bulk: Senders;
  private readonly urgentGapMs: number = 0;
  private readonly gapMs: number = 0;
  private nextUrgentTurnMs = -Infinity;
  private nextTurnMs = 0;

  constructor(
    private readonly fleet: Fleet,
    private readonly callMs: number,
    shares: { urgent: number; bulk: number },
  ) {
    [this.urgent, this.bulk] = [
      new Senders(fleet.sendsAtOnce.urgent),
      new Senders(fleet.sendsAtOnce.bulk),
    ];
    if (!fleet.quota) return;
    const { usedPerSecond, urgentShare } = fleet.quota;
    const ofUrgent = usedPerSecond * urgentShare * shares.urgent;
    this.urgentGapMs = 1_000 / ofUrgent;
    this.gapMs = 1_000 / (ofUrgent + usedPerSecond * (1 - urgentShare) * shares.bulk);
  }

  /** When an urgent mail that arrives at `atMs` will ask for a turn of the whole quota. */
  asksAtMs(atMs: number): number {
    return Math.max(
      atMs,
      this.urgent.freeAtMs,
      this.nextUrgentTurnMs - (this.fleet.quota?.aheadMs ?? 0),
    );
  }

  /** Returns when the call ends. With `isBulkBusy`, bulk mail has taken every turn that was free. */
  sendUrgent(atMs: number, isBulkBusy: boolean): number {
    const asksAtMs = this.asksAtMs(atMs);
    this.nextUrgentTurnMs =
      Math.max(this.nextUrgentTurnMs, atMs, this.urgent.freeAtMs) + this.urgentGapMs;
    if (isBulkBusy && this.gapMs > 0 && this.nextTurnMs < asksAtMs)
      this.nextTurnMs += Math.ceil((asksAtMs - this.nextTurnMs) / this.gapMs) * this.gapMs;
    const turnMs = Math.max(asksAtMs, this.nextTurnMs);
    this.nextTurnMs = turnMs + this.gapMs;
    const endMs = Math.max(asksAtMs, turnMs - (this.fleet.quota?.aheadMs ?? 0)) + this.callMs;
    this.urgent.take(endMs);
    return endMs;
  }

  bulkStartsAtMs(atMs: number): number {
    return Math.max(atMs, this.bulk.freeAtMs, this.nextTurnMs);
  }

  sendBulk(atMs: number): number {
    const startMs = this.bulkStartsAtMs(atMs);
    this.nextTurnMs = startMs + this.gapMs;
    this.bulk.take(startMs + this.callMs);
    return startMs + this.callMs;
  }
}

export class Simulation {
  private readonly random = randomLcg(3);

  constructor(
    private readonly demand: Demand,
    private readonly fleet: Fleet,
    private readonly trial: Trial,
  ) {}

  meetsAll(): boolean {
    const { burst, burstDeadlineSeconds, targetMs } = this.demand;
    if (!this.keepsUp() || this.urgentWaitMs() > targetMs) return false;
    return (
      burst === 0 || burstDeadlineSeconds === null || this.burstMs() <= burstDeadlineSeconds * 1_000
    );
  }

  /** Whether each lane, given all the mail it can take, sends more than arrives. */
  keepsUp(): boolean {
    const { demand, fleet, trial } = this;
    const steady = demand.urgentPerSecond + demand.bulkPerSecond;
    if (steady >= (fleet.quota?.usedPerSecond ?? Infinity)) return false;
    const share = Math.max(...this.shares('urgent', trial.workersLost));
    const worker = this.worker(trial.slowdown, share, share);
    const endsMs = new Float64Array(3 * STEADY_MAILS).map(() => worker.sendUrgent(0, false));
    const sends = Math.min(STEADY_MAILS, fleet.sendsAtOnce.urgent);
    // Whole rounds of calls are counted, past the first mails, which may go ahead of their turn.
    const count = sends * Math.floor(STEADY_MAILS / sends);
    const spanMs = (endsMs.at(-1) ?? 0) - (endsMs.at(-1 - count) ?? 0);
    const ofUrgent = Math.min(trial.maxPerSecond, (1_000 * count) / spanMs);
    if (ofUrgent <= this.urgentLanePerSecond * share) return false;
    const ofBulk = Math.min(
      trial.maxPerSecond,
      (1_000 * fleet.sendsAtOnce.bulk) / (demand.handlerMs * trial.slowdown),
    );
    return fleet.isOneTopic || ofBulk > demand.bulkPerSecond * Math.max(...this.shares('bulk', 0));
  }

  /** In the worst worker. In one topic, the burst lands just ahead of the unlucky mail. */
  urgentWaitMs(): number {
    const { demand, fleet, trial } = this;
    const unluckyOf = (values: ArrayLike<number>): number =>
      new Float64Array(values).sort()[Math.ceil((1 - trial.unluckyShare) * values.length) - 1] ??
      NaN;
    const waitsMs = this.shares('urgent', trial.workersLost).map((share) => {
      const gapMs = 1_000 / (this.urgentLanePerSecond * share);
      const arrivalsMs = UNIT_ARRIVALS.map((at) => at * gapMs);
      const steady = this.worker(trial.slowdown, share, share);
      const steadyMs = arrivalsMs.map((atMs) => steady.sendUrgent(atMs, !fleet.isOneTopic) - atMs);
      const unluckyMs = unluckyOf(steadyMs);
      if (!fleet.isOneTopic || demand.burst === 0) return unluckyMs;

      const unlucky = steadyMs.indexOf(unluckyMs);
      const [count, atMs] = [
        unluckyOf(this.partsOfBurst(share, 2_000)),
        arrivalsMs[unlucky] ?? NaN,
      ];
      const worker = this.worker(trial.slowdown, share, share);
      for (const earlierMs of arrivalsMs.subarray(0, unlucky)) worker.sendUrgent(earlierMs, false);
      for (let left = count; left > 0; left -= 1) worker.sendUrgent(atMs, false);
      const byProcessMs = (1_000 * count) / trial.maxPerSecond + demand.handlerMs * trial.slowdown;
      return Math.max(byProcessMs, worker.sendUrgent(atMs, false) - atMs);
    });
    return trial.kafkaMs + Math.max(...waitsMs);
  }

  /** The middle of several bursts, in the fullest worker. */
  burstMs(): number {
    return this.trial.kafkaMs + (median(range(BURSTS), () => this.clearOneBurst()) ?? NaN);
  }

  private get urgentLanePerSecond(): number {
    return this.demand.urgentPerSecond + (this.fleet.isOneTopic ? this.demand.bulkPerSecond : 0);
  }

  private clearOneBurst(): number {
    const { demand, fleet, trial } = this;
    const share = Math.max(...this.shares('bulk', 0));
    const urgentShare = fleet.isOneTopic ? share : Math.min(...this.shares('urgent', 0));
    const worker = this.worker(1, urgentShare, share);
    const nextUrgentMs = this.arrivals(demand.urgentPerSecond * urgentShare);
    let urgentAtMs = fleet.quota && !fleet.isOneTopic ? nextUrgentMs() : Infinity;
    let sent = 0;
    const send = (atMs: number): number => {
      for (
        ;
        worker.asksAtMs(urgentAtMs) <= worker.bulkStartsAtMs(atMs);
        urgentAtMs += nextUrgentMs()
      )
        worker.sendUrgent(urgentAtMs, false);
      const endMs = fleet.isOneTopic ? worker.sendUrgent(atMs, false) : worker.sendBulk(atMs);
      return Math.max(endMs, (1_000 * sent++) / trial.maxPerSecond + demand.handlerMs);
    };
    const deadlineMs = 1_000 * (demand.burstDeadlineSeconds ?? Infinity);
    const fullest = max(this.partsOfBurst(share, Math.round(1 / share))) ?? 0;
    let endMs = 0;
    for (let left = fullest; left > 0 && endMs <= deadlineMs; left -= 1) endMs = send(0);
    if (!trial.clearsBacklog) return endMs;
    const nextGapMs = this.arrivals(
      (fleet.isOneTopic ? this.urgentLanePerSecond : demand.bulkPerSecond) * share,
    );
    for (
      let atMs = nextGapMs();
      atMs < endMs - demand.handlerMs && endMs <= deadlineMs;
      atMs += nextGapMs()
    )
      endMs = send(atMs);
    return endMs;
  }

  /** The different shares of a lane that the living workers are dealt. */
  private shares(kind: 'urgent' | 'bulk', lost: number): number[] {
    const [partitions, alive] = [this.fleet.partitions[kind], this.fleet.workers - lost];
    const counts = range(alive).map((worker) => range(worker, partitions, alive).length);
    return [...new Set(counts)].filter(Boolean).map((count) => count / partitions);
  }

  private worker(slowdown: number, urgent: number, bulk: number): Worker {
    return new Worker(this.fleet, this.demand.handlerMs * slowdown, { urgent, bulk });
  }

  private arrivals(perSecond: number): () => number {
    return randomExponential.source(this.random)(perSecond / 1_000);
  }

  private partsOfBurst(share: number, count: number): number[] {
    return range(count).map(randomBinomial.source(this.random)(this.demand.burst, share));
  }
}
