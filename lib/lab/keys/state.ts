import type { GroupOffsets } from '../offsets';

export const ROUTINGS = ['key', 'no-key', 'empty-key', 'custom'] as const;
export const ACCOUNTS = [...'ABCDEFGHIJKLMNOP'];
export const HOT_ACCOUNT = 'A';
export const HOT_SHARE = 0.6;
export const PARTITION_COUNTS = [4, 8];
export const MAILS_PER_SECOND = 200;
export const WORKER_PER_SECOND = 100;
export const KEYS_TASKS = ['hot-key-lags', 'no-key', 'empty-key', 'custom-spreads'] as const;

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

/** Null until something has been written. */
export function busiestShare({ loads }: KeyedTopicState): number | null {
  const counts = loads.map(({ written }) => written);
  const total = counts.reduce((sum, count) => sum + count, 0);
  return total > 0 ? Math.max(...counts) / total : null;
}
