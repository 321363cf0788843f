import type { Admin } from 'kafkajs';
import type { PartitionOffsets } from '../../lab/offsets';

const NOTHING_COMMITTED = '-1';

/** Lag as Kafka's own tool defines it: end offset minus committed offset. */
export async function fetchPartitionOffsets(
  admin: Admin,
  { topic, groupId }: { topic: string; groupId: string },
): Promise<PartitionOffsets[]> {
  // Committed first, or a commit between the two reads makes lag negative.
  // Never pass `resolveOffsets`: it commits, and so discards the backlog.
  const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
  const ends = await admin.fetchTopicOffsets(topic);
  return ends
    .map(({ partition, high, low }) => {
      const offset = committed?.partitions.find((entry) => entry.partition === partition)?.offset;
      const committedOffset = !offset || offset === NOTHING_COMMITTED ? null : Number(offset);
      const endOffset = Number(high);
      const lag = endOffset - (committedOffset ?? Number(low));
      return { partition, endOffset, committedOffset, lag };
    })
    .sort((a, b) => a.partition - b.partition);
}
