import type { Consumer, ConsumerConfig, EachMessagePayload } from 'kafkajs';

/** A topic, and the consumer group that reads it. */
export interface Lane {
  topic: string;
  groupId: string;
  partitions: number;
  /** Whether the group is a share group, which has no committed offsets. */
  isShared?: boolean;
  /** Settings of the topic, beyond those that every lab's has. */
  topicConfig?: Record<string, string>;
}

export type Delivery = Pick<EachMessagePayload, 'topic' | 'partition' | 'message' | 'heartbeat'>;

/** What is done with each record. A paced handler sends one mail at a time, whoever calls it. */
export interface Handler {
  send: (record: Delivery) => Promise<void>;
  onFailure: (error: unknown) => void;
}

export interface Worker extends Handler {
  /** Makes a consumer for this worker. A worker may have several. */
  connect: (config: ConsumerConfig) => Promise<Consumer>;
}

export function laneOf(topic: string, partitions: number): Lane {
  return { topic, groupId: `${topic}.workers`, partitions };
}

/** Resolves once the consumer is reading. It goes on until it is stopped. */
export async function read(consumer: Consumer, topics: string[], handler: Handler): Promise<void> {
  const { send, onFailure } = handler;
  // #region read
  await consumer.subscribe({ topics, fromBeginning: true });
  await consumer.run({
    autoCommitInterval: 500,
    // An error is not rethrown, so its offset is committed and reading goes on.
    eachMessage: (record) => send(record).catch(onFailure),
  });
  // #endregion
}

export async function startLane({ topic, groupId }: Lane, workers: Worker[]): Promise<void> {
  await Promise.all(
    workers.map(async (worker) => read(await worker.connect({ groupId }), [topic], worker)),
  );
}
