import type KafkaJs from 'kafkajs';
import type { Consumer, ConsumerConfig, ICustomPartitioner, KafkaMessage } from 'kafkajs';
import type { ByKind, Kind } from '../kind';

/** What a design is asked to carry. It may pool the workers, or keep them apart as given. */
export interface Brief {
  topic: string;
  workerCounts: ByKind<number>;
}

/** A topic, and the consumer group that reads it. */
export interface Queue {
  topic: string;
  groupId: string;
  partitions: number;
}

/** One worker's capacity. However many consumers share it, it sends one mail at a time. */
export type Send = (record: { message: KafkaMessage }) => Promise<void>;

/** What the lab lends a design. Designs import no KafkaJS code, because pages load them too. */
export interface Rig {
  /** The urgent workers come first. */
  workers: Send[];
  connect: (config: ConsumerConfig) => Promise<Consumer>;
  AssignerProtocol: typeof KafkaJs.AssignerProtocol;
}

export interface RaceDesign {
  title: string;
  queues: Queue[];
  route(kind: Kind, user: string | null): { topic: string; key: string | null };
  createPartitioner?: ICustomPartitioner;
  /** Resolves once every consumer is running. */
  consume(rig: Rig): Promise<unknown>;
}

export function queueOf(topic: string, partitions: number): Queue {
  return { topic, groupId: `${topic}.workers`, partitions };
}

/** Two topics, each with a partition for every worker, so that any worker can serve either kind. */
export function pooledQueues({ topic, workerCounts }: Brief): ByKind<Queue> {
  const partitions = workerCounts.urgent + workerCounts.bulk;
  return {
    urgent: queueOf(`${topic}.high-priority`, partitions),
    bulk: queueOf(topic, partitions),
  };
}

/** The plainest way to consume: subscribe, and hand over each record in turn. */
export async function read(consumer: Consumer, topics: string[], send: Send): Promise<void> {
  await consumer.subscribe({ topics, fromBeginning: true });
  await consumer.run({ eachMessage: send, autoCommitInterval: 250 });
}
