import type { EachBatchPayload } from 'kafkajs';
import { connectProducer, createKafka } from './kafka.js';
import type { Settings } from './settings.js';

/** By partition, the end of what is parked now and has not been replayed. */
async function endsToReach(settings: Settings, groupId: string): Promise<Map<number, number>> {
  const topic = settings.deadLetterTopic;
  const admin = createKafka(settings).admin();
  await admin.connect();
  const [commits] = await admin.fetchOffsets({ groupId, topics: [topic] });
  const ranges = await admin.fetchTopicOffsets(topic);
  await admin.disconnect();
  const unread = ranges.filter(({ partition, low, high }) => {
    const commit = commits?.partitions.find((each) => each.partition === partition);
    return Math.max(Number(low), Number(commit?.offset ?? 0)) < Number(high);
  });
  return new Map(unread.map(({ partition, high }) => [partition, Number(high)]));
}

/** Puts each parked mail back in its lane, once. Resolves with how many there were. */
export async function replay(settings: Settings): Promise<number> {
  const groupId = `${settings.bulk.group}.replay`;
  // Mail that is parked again meanwhile lies past these ends, or the replay might never finish.
  const ends = await endsToReach(settings, groupId);
  if (ends.size === 0) return 0;
  const producer = await connectProducer(settings);
  const consumer = createKafka(settings).consumer({
    groupId,
    maxWaitTimeInMs: 500,
    maxBytesPerPartition: 262_144,
    retry: { restartOnFailure: () => Promise.resolve(false) },
  });
  let count = 0;

  async function putBack(payload: EachBatchPayload): Promise<void> {
    const { partition, messages } = payload.batch;
    const end = ends.get(partition) ?? 0;
    for (const { key, value, headers, offset } of messages) {
      if (Number(offset) >= end) break;
      const { topic } = settings[headers?.kind?.toString() === 'urgent' ? 'urgent' : 'bulk'];
      await producer.send({ topic, messages: [{ key, value, headers }] });
      payload.resolveOffset(offset);
      await payload.heartbeat();
      count += 1;
    }
    if (Number(payload.batch.lastOffset()) + 1 >= end) ends.delete(partition);
  }

  await consumer.connect();
  await consumer.subscribe({ topic: settings.deadLetterTopic, fromBeginning: true });
  await new Promise<void>((resolve, reject) => {
    consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
    consumer.on(consumer.events.END_BATCH_PROCESS, () => ends.size === 0 && resolve());
    consumer.run({ eachBatch: putBack, eachBatchAutoResolve: false }).catch(reject);
  });
  await Promise.all([consumer.disconnect(), producer.disconnect()]);
  return count;
}
