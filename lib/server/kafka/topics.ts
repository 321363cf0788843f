import type { Admin, ITopicConfig } from 'kafkajs';
import { errorTypesIn } from './causes';
import { kafkajs } from './patches';
import { untilItWorks } from './until';

const MAX_RECORD_BYTES = 'max.message.bytes';
const LEADER_DEADLINE_MS = 15_000;
/** A killed member stays in its group, and keeps it from being deleted, until its session expires. */
const EMPTY_GROUP_DEADLINE_MS = 15_000;

export function configEntriesOf(
  settings: Record<string, string | number>,
): { name: string; value: string }[] {
  return Object.entries(settings).map(([name, value]) => ({ name, value: String(value) }));
}

export const TOPIC_CONFIG = configEntriesOf({
  // One snappy, lz4 or zstd record from another client would stop a KafkaJS consumer for good.
  'compression.type': 'uncompressed',
  // As long as a run can last, so that a topic which is never deleted at least empties.
  'retention.ms': '3600000',
});

/** Resolves once the topics take writes. */
export async function createTopics(admin: Admin, topics: ITopicConfig[]): Promise<void> {
  // KafkaJS's own wait can throw although the topic was made.
  await admin.createTopics({ topics, waitForLeaders: false });
  // Metadata names a leader before it takes writes, and a send retried in that gap duplicates records.
  for (const { topic } of topics) {
    await untilItWorks(() => admin.fetchTopicOffsets(topic), { withinMs: LEADER_DEADLINE_MS });
  }
}

/** Resolves once the broker holds writes to the limit. Null gives the topic the broker's own again. */
export async function setMaxRecordBytes(
  admin: Admin,
  name: string,
  bytes: number | null,
): Promise<void> {
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name };
  const limit = bytes === null ? [] : configEntriesOf({ [MAX_RECORD_BYTES]: bytes });
  await admin.alterConfigs({
    validateOnly: false,
    resources: [{ ...resource, configEntries: [...TOPIC_CONFIG, ...limit] }],
  });
  async function confirm(): Promise<void> {
    const { resources } = await admin.describeConfigs({
      includeSynonyms: false,
      resources: [{ ...resource, configNames: [MAX_RECORD_BYTES] }],
    });
    const [entry] = resources[0]?.configEntries ?? [];
    if (bytes === null ? !entry?.isDefault : entry?.configValue !== String(bytes))
      throw new Error(`The broker did not change the limit of ${name}.`);
  }
  await untilItWorks(confirm, { withinMs: LEADER_DEADLINE_MS });
}

export async function deleteTopics(admin: Admin, topics: string[]): Promise<void> {
  if (topics.length === 0) return;
  try {
    await admin.deleteTopics({ topics });
  } catch (error) {
    // One name that was never made, or is already gone, fails the whole request.
    const existing = new Set(await admin.listTopics());
    const left = topics.filter((topic) => existing.has(topic));
    if (left.length < topics.length) return deleteTopics(admin, left);
    // To the old request that KafkaJS sends, a broker cannot answer that deletion is disabled.
    if (errorTypesIn(error).includes('INVALID_REQUEST'))
      throw Object.assign(new Error('Topic deletion is disabled.'), {
        type: 'TOPIC_DELETION_DISABLED',
      });
    throw error;
  }
}

export async function deleteGroups(admin: Admin, groupIds: string[]): Promise<void> {
  if (groupIds.length === 0) return;
  await untilItWorks(
    async () => {
      const { groups } = await admin.listGroups();
      const existing = groupIds.filter((id) => groups.some(({ groupId }) => groupId === id));
      if (existing.length > 0) await admin.deleteGroups(existing);
    },
    {
      withinMs: EMPTY_GROUP_DEADLINE_MS,
      isPassing: (error) => errorTypesIn(error).includes('NON_EMPTY_GROUP'),
    },
  );
}
