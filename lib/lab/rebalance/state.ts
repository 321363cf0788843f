import type { GroupOffsets } from '../offsets';
import { waitMsOf, type MailTimes, type RoundState } from '../round';

export const PROTOCOLS = ['eager', 'cooperative', 'kip-848'] as const;

export type Protocol = (typeof PROTOCOLS)[number];

export const PARTITIONS = 6;
/** Each partition gets a mail this often, so many times. */
export const GAP_MS = 500;
export const MAILS_PER_PARTITION = 17;
/** Partition 0's mail at this offset is the slow one. */
export const SLOW_OFFSET = 2;
export const SLOW_CALL_MS = 5_000;
/** From the start of the slow call until the third member starts. */
export const JOIN_AFTER_MS = 500;
/** Handing a partition over takes up to a second by itself, so a stall is well over that. */
export const STALL_MS = 2_000;

export interface RebalancingGroup {
  protocol: Protocol;
  offsets: GroupOffsets;
  /** By partition, in order of offset. */
  mails: MailTimes[][];
  /** By partition: its member, counted from 0, or null while it has none. */
  owners: (number | null)[];
  /** The partitions that the slow member had as its slow call began. */
  ofSlowMember: number[];
  slowFromMs: number | null;
  joinAtMs: number | null;
  duplicates: number;
}

export interface RebalanceState extends RoundState {
  groups: RebalancingGroup[];
}

export function stalledPartitions({ mails }: RebalancingGroup, atMs: number): number[] {
  return mails.flatMap((own, partition) =>
    own.some((mail) => waitMsOf(mail, atMs) > STALL_MS) ? partition : [],
  );
}
