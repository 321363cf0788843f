import type { Consumer, EachMessageHandler } from 'kafkajs';

/** A topic, and the consumer group that reads it. */
export interface Queue {
  topic: string;
  groupId: string;
  partitions: number;
}

export function queueOf(topic: string, partitions: number): Queue {
  return { topic, groupId: `${topic}.workers`, partitions };
}

/** The plainest way to consume: subscribe, and hand over each record in turn. */
export async function read(
  consumer: Consumer,
  topics: string[],
  eachMessage: EachMessageHandler,
): Promise<void> {
  await consumer.subscribe({ topics, fromBeginning: true });
  await consumer.run({ eachMessage, autoCommitInterval: 250 });
}
