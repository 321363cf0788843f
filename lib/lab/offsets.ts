export interface PartitionOffsets {
  partition: number;
  endOffset: number;
  /** Null until the group's first commit. */
  committedOffset: number | null;
  lag: number;
}
