import type KafkaJs from 'kafkajs';
import type { ICustomPartitioner, IHeaders } from 'kafkajs';
import type { ByKind } from './kind';
import { laneOf, type Lane, type Worker } from './lane';

/** What a design is asked to carry. It may pool the workers, or keep them apart as given. */
export interface Service {
  topic: string;
  /** By default, `topic` with ".high-priority" on the end. */
  highTopic?: string;
  clientPriorities: Record<string, 'high' | 'normal'>;
  workerCounts: ByKind<number>;
}

/** What a producer knows of a mail when it routes it. */
export interface Envelope {
  clientId: string;
  user?: string;
}

export interface Route {
  topic: string;
  key?: string | null;
  headers?: IHeaders;
}

/** Designs import no KafkaJS code, because pages load them too, so the lab lends them this. */
export type AssignerProtocol = typeof KafkaJs.AssignerProtocol;

export interface Design {
  title: string;
  /** A line for the `lanes` lab to show under the title. */
  summary?: string;
  lanes: [Lane, ...Lane[]];
  route: (mail: Envelope) => Route;
  createPartitioner?: ICustomPartitioner;
  /** Resolves once every consumer is reading. */
  consume: (workers: ByKind<Worker[]>, protocol: AssignerProtocol) => Promise<unknown>;
}

export function pooled(workers: ByKind<Worker[]>): Worker[] {
  return [...workers.urgent, ...workers.bulk];
}

/** Two topics, each with a partition for every worker, so that any worker can serve either kind. */
export function pooledLanes(service: Service): ByKind<Lane> & Pick<Design, 'route'> {
  const { topic, clientPriorities, workerCounts } = service;
  const bulk = laneOf(topic, workerCounts.urgent + workerCounts.bulk);
  const urgent = laneOf(`${topic}.high-priority`, bulk.partitions);
  const route = ({ clientId, user }: Envelope): Route => ({
    topic: clientPriorities[clientId] === 'high' ? urgent.topic : topic,
    key: user,
  });
  return { urgent, bulk, route };
}
