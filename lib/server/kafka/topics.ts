import type { Admin } from 'kafkajs';
import { untilItWorks } from './until';

const LEADER_DEADLINE_MS = 15_000;
/** A killed member stays in its group, and keeps it from being deleted, until its session expires. */
const EMPTY_GROUP_DEADLINE_MS = 12_000;

export interface TopicPlan {
  topic: string;
  partitions: number;
}

export async function createTopics(admin: Admin, plans: TopicPlan[]): Promise<void> {
  await admin.createTopics({
    // KafkaJS's own wait can throw although the topic was made.
    waitForLeaders: false,
    topics: plans.map(({ topic, partitions }) => ({
      topic,
      numPartitions: partitions,
      // One snappy, lz4 or zstd record from another client would stop a KafkaJS consumer for good.
      configEntries: [{ name: 'compression.type', value: 'uncompressed' }],
    })),
  });
  // Metadata names a leader before it takes writes, and a send retried in that gap duplicates records.
  for (const { topic } of plans) {
    await untilItWorks(() => admin.fetchTopicOffsets(topic), { withinMs: LEADER_DEADLINE_MS });
  }
}

export function deleteGroups(admin: Admin, groupIds: string[]): Promise<void> {
  return untilItWorks(
    async () => {
      const { groups } = await admin.listGroups();
      const existing = groupIds.filter((id) => groups.some(({ groupId }) => groupId === id));
      if (existing.length > 0) await admin.deleteGroups(existing);
    },
    { withinMs: EMPTY_GROUP_DEADLINE_MS },
  );
}
