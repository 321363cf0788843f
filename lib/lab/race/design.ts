import type KafkaJs from 'kafkajs';
import type { Consumer, ConsumerConfig, ICustomPartitioner, KafkaMessage } from 'kafkajs';
import type { ByKind, Kind } from '../kind';
import { queueOf, type Queue } from '../queue';

/** What a design is asked to carry. It may pool the workers, or keep them apart as given. */
export interface Brief {
  topic: string;
  workerCounts: ByKind<number>;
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

/** Two topics, each with a partition for every worker, so that any worker can serve either kind. */
export function pooledQueues({ topic, workerCounts }: Brief): ByKind<Queue> {
  const partitions = workerCounts.urgent + workerCounts.bulk;
  return {
    urgent: queueOf(`${topic}.high-priority`, partitions),
    bulk: queueOf(topic, partitions),
  };
}
