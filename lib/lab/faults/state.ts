import type { ByKind, Kind } from '../kind';
import type { GroupOffsets } from '../offsets';

export const FAULTS = [
  'shared-quota',
  'blocked-loop',
  'mislabelled',
  'key-in-both',
  'shared-group',
] as const;

export type Fault = (typeof FAULTS)[number];

export const STAGES = ['healthy', 'broken', 'fixed'] as const;

export type Stage = (typeof STAGES)[number];

/** The one measurement that a fault reports. */
export function measurementOf(fault: Fault): string {
  if (fault === 'shared-group') return 'sent-percent';
  return fault === 'key-in-both' ? 'wrong-percent' : 'wait-when-broken';
}

/** The backlog is kept at this size for as long as a run lasts. */
export const BACKLOG_MAILS = 200;
export const CONNECTIONS = 40;
export const QUOTA_PER_SECOND = 20;
export const BULK_CAP_PER_SECOND = 15;
export const RENDER_MS = 200;
export const HIGH_LANE_BUDGET_PER_SECOND = 5;
/** A healthy reset takes about 25 ms. */
export const HELD_UP_MS = 190;
export const PROBES_SHOWN = 24;

/** One urgent mail: a reset, or a booking's cancellation. */
export interface Probe {
  sequence: number;
  /** When it was created. */
  stage: Stage;
  waitMs: number;
  isSent: boolean;
  /** Why this wait is not a fair test. */
  disturbance?: string;
  /** Of a booking, once both its events are handled: whether it ended up cancelled. */
  isRight?: boolean;
  /** Of a booking: whether the cancellation was handled first. */
  overtook?: boolean;
}

/** What only one fault has to show. */
export interface FaultDetail {
  /** The calls that wait at the provider, oldest first. */
  providerQueue?: Kind[];
  /** The longest that the workers' event loop was held up in the last second or so. */
  loopDelayMs?: number;
  group?: { state: string; members: number };
  /** How many partitions each lane's worker owns; null during a rebalance. */
  owned?: ByKind<number | null>;
}

export interface FaultsState {
  stage: Stage;
  /** By the kind that the lane is meant for. */
  lanes: ByKind<GroupOffsets & { bulkWaiting: number }>;
  probes: Probe[];
  bulkSentPerSecond: number | null;
  detail: FaultDetail;
}
