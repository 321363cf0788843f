import type { GroupOffsets } from '../offsets';

export const ROUTINGS = ['key', 'no-key', 'empty-key', 'custom'] as const;
export const ACCOUNTS = [...'ABCDEFGHIJKLMNOP'];
export const HOT_ACCOUNT = 'A';
export const HOT_SHARE = 0.6;
export const PARTITION_COUNTS = [4, 8];
export const MAILS_PER_SECOND = 200;
export const WORKER_PER_SECOND = 100;

export type Routing = (typeof ROUTINGS)[number];

export interface PartitionLoad {
  written: number;
  writtenByHotAccount: number;
  accounts: string[];
}

export interface KeyedTopicState extends GroupOffsets {
  /** By partition, since the routing or the skew last changed. */
  loads: PartitionLoad[];
}

export interface KeysState {
  routing: Routing;
  isSkewed: boolean;
  topics: KeyedTopicState[];
}

/** More than is in flight in a partition that keeps up. */
const CLEAR_LAG = 60;

export function countWritten({ loads }: KeyedTopicState): number {
  return loads.reduce((sum, { written }) => sum + written, 0);
}

/** Null until something has been written. */
export function busiestShare(topic: KeyedTopicState): number | null {
  const total = countWritten(topic);
  return total > 0 ? Math.max(...topic.loads.map(({ written }) => written)) / total : null;
}

/** Lag that an earlier routing left in some other partition does not count. */
export function isHotPartitionBehind({ loads, partitions }: KeyedTopicState): boolean {
  const hot = loads.findIndex(({ writtenByHotAccount }) => writtenByHotAccount > 0);
  return (partitions?.[hot]?.lag ?? 0) > CLEAR_LAG;
}
