import type { DesignId } from '../designs';
import type { LatencySummary } from '../latency';
import type { GroupOffsets, PartitionOffsets } from '../offsets';

export function longestWaitMeasurement(design: DesignId): string {
  return `${design}.longest-urgent-wait`;
}

/** Urgent mail that waits close together in a partition. */
export interface UrgentCluster {
  recordsAhead: number;
  count: number;
}

export interface PartitionState extends PartitionOffsets {
  urgentWritten: number;
  urgentWaiting: UrgentCluster[];
}

/** In all of these, null means unknown or not applicable. It never stands for zero. */
export interface LaneState extends GroupOffsets {
  partitions: PartitionState[] | null;
  lag: number | null;
  /** Null when nothing waits. */
  oldestWaitingMs: number | null;
  latency: LatencySummary | null;
  sentPerSecond: number | null;
  drainMs: number | null;
}

/** The reader's own urgent mail. */
export interface FollowedMail {
  partition: number | null;
  aheadAtFirst: number | null;
  aheadNow: number | null;
  waitMs: number;
  isSent: boolean;
  /** Why this wait is not a fair test. */
  disturbance?: string;
}

/** Once nothing waits, written = sent + discarded. */
export interface BulkCounts {
  written: number;
  sent: number;
  discarded: number;
}

export interface DesignState {
  id: DesignId;
  lanes: LaneState[];
  urgent: {
    written: number;
    sent: number;
    oldestWaitingMs: number | null;
    recent: LatencySummary | null;
    /** Of mail created with no backlog and no pause. */
    whenIdle: LatencySummary | null;
    /** Of mail created since the latest backlog began to be written, until this design was rid of it. */
    underBacklog: LatencySummary | null;
  };
  /** Of the latest backlog. */
  bulk: BulkCounts & { drainedInMs: number | null; disturbance?: string };
  /** Their sum, once the run has had several backlogs. */
  bulkInAll?: BulkCounts;
  followed: FollowedMail | null;
  duplicates: number;
  failures: number;
}

export type BacklogPhase =
  'queued' | 'writing' | 'draining' | 'drained' | 'discarding' | 'cancelled';

export interface BacklogState {
  /** The run's first backlog is number 1. */
  number: number;
  phase: BacklogPhase;
  /** How many other readers' backlogs are in line ahead of it. */
  fillsAhead: number;
  fillMs: number | null;
}

export interface LanesState {
  designs: DesignState[];
  backlog: BacklogState | null;
  isPaused: boolean;
  /** What the topics held when the followed mail set out. Null when none is followed. */
  followedInto: 'no-backlog' | 'backlog' | null;
}

/** Of all the run's backlogs, as the offsets are. */
export function allBulkOf({ bulk, bulkInAll }: DesignState): BulkCounts {
  return bulkInAll ?? bulk;
}

export function isBacklogOn(backlog: Pick<BacklogState, 'phase'> | null): boolean {
  return backlog !== null && ['queued', 'writing', 'draining'].includes(backlog.phase);
}
