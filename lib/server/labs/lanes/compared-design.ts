import { max, range, sum } from 'd3-array';
import type { DesignId } from '../../../lab/designs';
import type { Measurement } from '../../../lab/frame';
import { byKind, KINDS, type ByKind } from '../../../lab/kind';
import { plannedDesign, planOf } from '../../../lab/lanes/plan';
import {
  longestWaitMeasurement,
  type DesignState,
  type FollowedMail,
} from '../../../lab/lanes/state';
import type { Position } from '../../kafka/placing-producer';
import type { MailEntry } from '../../mail/ledger';
import { FlowReading } from '../../mail/readings';
import { RunningDesign } from '../../mail/running-design';
import { nowMs } from '../../meter/clock';
import { spanOf } from '../../meter/fairness';
import { PeriodLatency, roundMs } from '../../meter/latency';
import type { Result } from '../../meter/measurements';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext } from '../lab';
import { LaneReading } from './lane-reading';
import { isBlocking, UnderBacklog } from './under-backlog';

/** A lane's only worker meets no rebalance, so it can ask less of a broker that serves a whole class. */
const SOLE_MEMBER = { heartbeatInterval: 2_500, maxWaitTimeInMs: 500 };
const NO_BULK = { written: 0, sent: 0, discarded: 0, drainedInMs: null };

interface Followed {
  entry: MailEntry;
  aheadAtFirst: number | null;
  judge: () => string | undefined;
}

/** One of the designs that a run compares, with its workers and the readings of its ledger. */
export class ComparedDesign {
  readonly running: RunningDesign;
  readonly capacityPerSecond: number;
  followed: Followed | null = null;
  private readonly topics: ByKind<string>;
  private readonly laneReadings: LaneReading[];
  private readonly urgent: FlowReading;
  private readonly whenIdle = new PeriodLatency();
  underBacklog: UnderBacklog | null = null;

  constructor(
    private readonly id: DesignId,
    private readonly context: LabContext<'lanes'>,
  ) {
    const { settings, scope } = context;
    const own = (name: string): string => `${scope.prefix}.${id}.${name}`;
    const highTopic = settings.highTopic && own(settings.highTopic);
    const design = plannedDesign(id, { ...settings, topic: own(settings.topic), highTopic });
    const { workers } = planOf(id, settings);
    const handlings = byKind((kind) =>
      range(workers[kind].count).map(() => ({ pace: workers[kind] })),
    );
    const config = workers.bulk.count === 1 ? SOLE_MEMBER : {};
    const { ledger } = (this.running = new RunningDesign(context, design, handlings, config));
    this.urgent = new FlowReading(ledger, ['urgent']);
    this.capacityPerSecond = sum(design.lanes, (lane) => lane.capacityPerSecond);
    this.topics = byKind((kind) => design.route({ clientId: settings[`${kind}Client`] }).topic);
    this.laneReadings = design.lanes.map((lane) => {
      const kinds = KINDS.filter((kind) => this.topics[kind] === lane.topic);
      return new LaneReading(lane, ledger, kinds, (position) => this.recordsAhead(position));
    });
  }

  /** A cancelled backlog can still be in a topic while the latest waits to be written. */
  get isBlocked(): boolean {
    return this.running.ledger.backlogs.some(isBlocking);
  }

  get isBlockedByLatest(): boolean {
    return this.underBacklog !== null && isBlocking(this.underBacklog.entry);
  }

  measureLatestBacklog(caveat?: string): void {
    const { ledger, design } = this.running;
    const [entry, isOneLane] = [ledger.backlogs.at(-1), design.lanes.length === 1];
    const report = (result: Result): Measurement =>
      this.context.report.measured(longestWaitMeasurement(this.id), result);
    this.underBacklog = entry ? new UnderBacklog(entry, isOneLane, report, caveat) : null;
  }

  track(entry: MailEntry, { isIdle, isFollowed }: { isIdle: boolean; isFollowed: boolean }): void {
    const met = this.isBlockedByLatest ? this.underBacklog : null;
    const noteWait = met?.track(entry);
    const judge = (): string | undefined => {
      const { createdAtMs } = entry;
      const wait = { createdAtMs, waitMs: entry.waitMs ?? nowMs() - createdAtMs };
      return this.context.fairness.judge({
        span: spanOf(wait),
        waits: [met?.withFill(wait) ?? wait],
      });
    };
    const followed: Followed | false = isFollowed && { entry, aheadAtFirst: null, judge };
    if (followed) this.followed = followed;
    entry.onStored = (position) => {
      for (const reading of this.laneReadings) reading.noteUrgentStored(position);
      if (followed) followed.aheadAtFirst = this.recordsAhead(position);
    };
    entry.onSent = (waitMs) => {
      noteWait?.(waitMs);
      if (isIdle) this.whenIdle.record(waitMs);
      const disturbance = isFollowed ? judge() : undefined;
      if (followed) followed.judge = () => disturbance;
    };
  }

  sample(offsets: OffsetWatch): DesignState {
    const { id, underBacklog, followed } = this;
    const { ledger } = this.running;
    const atMs = nowMs();
    const { written, sent, oldestWaitingMs, duplicates, latency } = this.urgent.sample(atMs);
    const { sent: bulkSent, discarded } = ledger.counts.bulk;
    const bulkWritten = sum(ledger.backlogs, ({ backlog }) => backlog.written);
    const bulkInAll = { written: bulkWritten, sent: bulkSent, discarded };
    const backlogRecords = underBacklog?.entry.backlog.size ?? 0;
    return {
      id,
      lanes: this.laneReadings.map((reading) => reading.sample(offsets, backlogRecords, atMs)),
      urgent: {
        written,
        sent,
        oldestWaitingMs,
        recent: latency,
        whenIdle: this.whenIdle.summary(),
        underBacklog: underBacklog?.waits.summary() ?? null,
      },
      bulk: underBacklog?.bulk ?? NO_BULK,
      bulkInAll: ledger.backlogs.length > 1 ? bulkInAll : undefined,
      followed: followed && this.followedState(followed, atMs),
      duplicates,
      failures: ledger.strays,
    };
  }

  private followedState({ entry, aheadAtFirst, judge }: Followed, atMs: number): FollowedMail {
    const { position, waitMs, createdAtMs } = entry;
    return {
      partition: position?.partition ?? null,
      aheadAtFirst,
      aheadNow: position && this.recordsAhead(position),
      waitMs: roundMs(waitMs ?? atMs - createdAtMs),
      // A worker can send a mail before its producer hears where it was stored.
      isSent: waitMs !== null && position !== null,
      disturbance: judge(),
    };
  }

  /** For a position in the topic of the urgent mail. */
  private recordsAhead({ partition, offset }: Position): number {
    const doneOffset = max(this.running.handlers.values(), ({ lastDone }) =>
      lastDone?.topic === this.topics.urgent && lastDone.partition === partition
        ? Number(lastDone.message.offset)
        : undefined,
    );
    return Math.max(0, offset - (doneOffset ?? -1) - 1);
  }
}
