import type { FlowState } from '../flow';
import type { GroupOffsets } from '../offsets';

export const GROUP_PARTITIONS = 3;
export const MAX_WORKERS = 5;
export const INCOMING_PER_SECOND = 120;
export const WORKER_PER_SECOND = 50;
export const BURST_MAILS = 600;

export function flatOutMeasurement(workerCount: number): string {
  return `flat-out-with-${workerCount}`;
}

export interface WorkerState {
  number: number;
  /** Null while it is joining, or the group is rebalancing. */
  partitions: number[] | null;
}

export interface GroupsState extends GroupOffsets {
  isFlowing: boolean;
  isSettled: boolean;
  /** Whether the latest change to the group was that a worker left. */
  hasLostWorker: boolean;
  workers: WorkerState[];
  flow: FlowState;
  /** Throughput while every partition had a backlog, by the number of workers. */
  flatOutPerSecond: Record<number, number>;
}

/** More than a worker can have sent and not yet committed. */
const CLEAR_LAG = 30;

/** Whether nothing but the workers limits the throughput. */
export function isFlatOut({ isSettled, partitions }: GroupsState): boolean {
  return isSettled && (partitions?.every(({ lag }) => lag > CLEAR_LAG) ?? false);
}
