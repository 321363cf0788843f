import type { Consumer, EachMessageHandler, IHeaders } from 'kafkajs';

export type Priority = 'high' | 'normal';

/** The service whose traffic a design carries. */
export interface Service {
  topic: string;
  /** By default, `topic` with ".high-priority" on the end. */
  highTopic?: string;
  clientPriorities: Record<string, Priority>;
  /** The part of the worker capacity that a design may set aside for urgent work. */
  urgentShare: number;
}

/** A topic and the consumer group that reads it. Each partition gets one worker. */
export interface Lane {
  name: string;
  topic: string;
  groupId: string;
  partitions: number;
  /** All its workers together, as a multiple of the run's capacity. */
  capacityShare: number;
}

export interface Route {
  topic: string;
  headers?: IHeaders;
}

export interface Worker {
  /** Connected, and already a client of the lane's group. */
  consumer: Consumer;
  /** The run's one handler, paced to this worker's capacity. */
  handle: EachMessageHandler;
  onFailure: (error: unknown) => void;
}

export type HireWorkers = (lane: Lane) => Promise<Worker[]>;

export interface Design {
  title: string;
  summary: string;
  lanes: Lane[];
  route(clientId: string): Route;
  consume(hire: HireWorkers): Promise<void>;
}
