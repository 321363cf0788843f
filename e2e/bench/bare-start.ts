import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';
import { untilItWorks } from '@/lib/server/kafka/until';
import { bareKafka } from './bare-broker';

/** A topic's partition count, and the size of each group that reads it. */
export interface TopicShape {
  partitions: number;
  groups: number[];
}

/** Times a plain script until its topics take writes and every member has its share of them. */
export async function timeBareStart(address: string, shapes: TopicShape[]): Promise<number> {
  const topics = shapes.map((shape) => ({ ...shape, topic: randomUUID() }));
  const admin = bareKafka(address).admin();
  const producer = bareKafka(address).producer({
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  const members = topics.flatMap(({ topic, partitions, groups }) =>
    groups.flatMap((size, group) =>
      Array.from({ length: size }, () => ({
        topic,
        share: partitions / size,
        ownedCount: 0,
        consumer: bareKafka(address).consumer({
          groupId: `${topic}-${group}`,
          maxWaitTimeInMs: 200,
          heartbeatInterval: 500,
        }),
      })),
    ),
  );

  const startedAtMs = performance.now();
  await admin.connect();
  await admin.createTopics({
    topics: topics.map(({ topic, partitions }) => ({ topic, numPartitions: partitions })),
    waitForLeaders: false,
  });
  for (const { topic } of topics)
    await untilItWorks(() => admin.fetchTopicOffsets(topic), { withinMs: 10_000 });
  await Promise.all([
    producer.connect(),
    ...members.map(async (member) => {
      const { consumer, topic } = member;
      consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
        member.ownedCount = payload.memberAssignment[topic]?.length ?? 0;
      });
      await consumer.connect();
      await consumer.subscribe({ topic, fromBeginning: true });
      await consumer.run({ eachMessage: () => Promise.resolve() });
    }),
  ]);
  await untilItWorks(
    () => {
      if (members.some(({ ownedCount, share }) => ownedCount !== share))
        throw new Error('Not settled.');
    },
    { withinMs: 30_000 },
  );
  const startMs = performance.now() - startedAtMs;

  await Promise.all(
    [producer, ...members.map(({ consumer }) => consumer)].map((client) => client.disconnect()),
  );
  await admin.deleteTopics({ topics: topics.map(({ topic }) => topic) });
  await admin.disconnect();
  return startMs;
}
