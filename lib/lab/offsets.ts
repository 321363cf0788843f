export interface PartitionOffsets {
  partition: number;
  endOffset: number;
  /** Null until the group's first commit. */
  committedOffset: number | null;
  lag: number;
}

/** A group's place in a topic. `partitions` is null when the broker has not answered lately. */
export interface GroupOffsets {
  topic: string;
  groupId: string;
  partitions: PartitionOffsets[] | null;
}

export function totalLag(offsets: Pick<GroupOffsets, 'partitions'> | undefined): number | null {
  return offsets?.partitions?.reduce((sum, { lag }) => sum + lag, 0) ?? null;
}
