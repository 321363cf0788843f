import type { Connection } from './clients';
import type { Journal } from './journal';

/** An installed Apache Kafka and the Java that runs it. */
export interface Distribution {
  java: string;
  homeDir: string;
}

/** The course's own broker, whose files and programs a lab may use. */
export interface LocalBroker {
  dataDir: string;
  distribution: Distribution;
}

/** The Kafka that runs take place on. */
export interface Target {
  connection: Connection;
  topicPrefix: string;
  /** -1 leaves it to the cluster. */
  replicationFactor: number;
  /** Null on an outside cluster. */
  local: LocalBroker | null;
  /** Null for the course's own broker, whose data goes when it does. */
  journal: Journal | null;
  /** Aborts when this Kafka is given up on. */
  lost: AbortSignal;
}
