import { sum } from 'd3-array';
import type { EachMessagePayload } from 'kafkajs';
import type { Design, Lane, Route } from '../../../lab/lanes/design';
import type { DesignId } from '../../../lab/lanes/designs';
import type { LanesSettings } from '../../../lab/lanes/definition';
import type { DesignState, LaneState } from '../../../lab/lanes/state';
import { totalLag } from '../../../lab/offsets';
import type { OffsetWatch } from '../../meter/offset-watch';
import { nowMs } from '../../workload/clock';
import type { Mail } from '../../workload/mail';
import type { Campaign } from './campaign';
import { LaneMeter } from './lane-meter';
import { UrgentLedger, type UrgentEntry } from './urgent-ledger';

const NO_BULK = { written: 0, sent: 0, discarded: 0, drainedInMs: null };

function ageMs(createdAtMs: (number | null | undefined)[], atMs: number): number | null {
  const known = createdAtMs.filter((time) => typeof time === 'number');
  return known.length > 0 ? Math.round(atMs - Math.min(...known)) : null;
}

/** Accounts for every record that passes through one design. */
export class DesignMeter {
  readonly urgentRoute: Route;
  readonly bulkRoute: Route;
  readonly urgent: UrgentLedger;
  followed: UrgentEntry | null = null;
  failures = 0;
  private duplicates = 0;
  private readonly laneMeters = new Map<string, LaneMeter>();

  constructor(
    readonly id: DesignId,
    readonly design: Design,
    private readonly settings: LanesSettings,
    private readonly campaigns: readonly Campaign[],
  ) {
    this.urgentRoute = design.route(settings.urgentClient);
    this.bulkRoute = design.route(settings.bulkClient);
    const urgentLane = this.lane(this.urgentRoute.topic);
    this.urgent = new UrgentLedger((partition) => urgentLane.nextOffset(partition));
  }

  lane(topic: string): LaneMeter {
    const meter = this.laneMeters.get(topic) ?? new LaneMeter();
    this.laneMeters.set(topic, meter);
    return meter;
  }

  isCancelled(mail: Mail): boolean {
    return this.campaignOf(mail)?.cancelled.aborted ?? false;
  }

  record(mail: Mail, outcome: 'sent' | 'discarded', record: EachMessagePayload): void {
    const atMs = nowMs();
    const position = { partition: record.partition, offset: Number(record.message.offset) };
    const ledger = this.campaignOf(mail)?.ledger(this.id);
    const isFirstTime = ledger
      ? ledger.record(mail.sequence, outcome, atMs)
      : this.urgent.recordSent(mail.sequence, position, atMs);
    if (!isFirstTime) this.duplicates += 1;
    if (outcome === 'sent') this.lane(record.topic).recordSent(atMs - mail.createdAtMs, atMs);
  }

  sample(offsets: OffsetWatch): DesignState {
    const atMs = nowMs();
    const { id, urgent, followed, duplicates, failures } = this;
    const campaign = this.campaigns.at(-1);
    const tallies = this.campaigns.map((each) =>
      each.ledger(id).tally(each.written, each.beganAtMs),
    );
    return {
      id,
      lanes: this.design.lanes.map((lane) => this.sampleLane(lane, offsets, atMs)),
      urgent: {
        written: urgent.written,
        sent: urgent.sent,
        oldestWaitingMs: ageMs([urgent.oldestCreatedAtMs()], atMs),
        recent: urgent.recent.summary(atMs),
        whenIdle: urgent.whenIdle.summary(),
        underBacklog: campaign?.ledger(id).urgentLatency.summary() ?? null,
      },
      bulk: tallies.at(-1) ?? NO_BULK,
      ...(tallies.length > 1 && {
        bulkInAll: {
          written: sum(tallies, ({ written }) => written),
          sent: sum(tallies, ({ sent }) => sent),
          discarded: sum(tallies, ({ discarded }) => discarded),
        },
      }),
      followed: followed && urgent.follow(followed, atMs),
      duplicates,
      failures,
    };
  }

  private sampleLane(lane: Lane, offsets: OffsetWatch, atMs: number): LaneState {
    const carriesUrgent = lane.topic === this.urgentRoute.topic;
    const carriesBulk = lane.topic === this.bulkRoute.topic;
    const partitions = offsets.of(lane).partitions;
    const lag = totalLag({ partitions });
    const backlogRecords = this.campaigns.length > 0 ? this.settings.backlog : 0;
    const oldestBulk = this.campaigns.find((campaign) => campaign.isWaitingIn(this.id));
    return {
      topic: lane.topic,
      groupId: lane.groupId,
      partitions:
        partitions?.map((offsets) => ({
          ...offsets,
          urgentWritten: carriesUrgent
            ? (this.urgent.writtenByPartition[offsets.partition] ?? 0)
            : 0,
          urgentWaiting: carriesUrgent
            ? this.urgent.clusters(offsets, Math.max(backlogRecords, offsets.lag))
            : [],
        })) ?? null,
      lag,
      oldestWaitingMs: ageMs(
        [
          carriesUrgent ? this.urgent.oldestCreatedAtMs() : null,
          carriesBulk ? oldestBulk?.beganAtMs : null,
        ],
        atMs,
      ),
      ...this.lane(lane.topic).sample(lag, atMs),
    };
  }

  private campaignOf({ campaign: number }: Mail): Campaign | null {
    if (number === undefined) return null;
    const campaign = this.campaigns[number - 1];
    if (!campaign) throw new Error('This record belongs to no backlog of this run.');
    return campaign;
  }
}
