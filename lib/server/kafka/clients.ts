import type { Admin, Consumer, ConsumerConfig, Kafka, Producer } from 'kafkajs';
import { OffsetReader } from './offsets';
import { createCluster, kafkajs } from './patches';

/** Each client gets its own `Kafka` object: clients that share one also share an offset cache. */
function createKafka(address: string, retries: number, clientId = 'kafka-lanes'): Kafka {
  return new kafkajs.Kafka({
    clientId,
    brokers: [address],
    logLevel: kafkajs.logLevel.NOTHING,
    connectionTimeout: 5_000,
    requestTimeout: 10_000,
    retry: { retries, initialRetryTime: 20, maxRetryTime: 1_000 },
  });
}

const RETRIES = 6;

export function createAdmin(address: string, retries = RETRIES): Admin {
  return createKafka(address, retries).admin();
}

/** It does not retry, because the next poll is never far off. */
export function createOffsetReader(address: string): OffsetReader {
  return new OffsetReader(createCluster(createKafka(address, 0)));
}

export function createProducer(
  address: string,
  createPartitioner = kafkajs.Partitioners.DefaultPartitioner,
): Producer {
  return createKafka(address, RETRIES).producer({
    allowAutoTopicCreation: false,
    createPartitioner,
  });
}

/** KafkaJS's default, 1 MiB, decodes some 9,000 records at once on the loop that all lanes share. */
const FETCH_BYTES = 32 * 1024;

export type MemberConfig = ConsumerConfig & { clientId?: string };

export function createConsumer(address: string, { clientId, ...config }: MemberConfig): Consumer {
  return createKafka(address, RETRIES, clientId).consumer({
    allowAutoTopicCreation: false,
    maxBytesPerPartition: FETCH_BYTES,
    // Resuming, rebalancing and stopping each wait for one of these.
    maxWaitTimeInMs: 200,
    heartbeatInterval: 500,
    sessionTimeout: 10_000,
    // A consumer that restarts itself can come back after its run has ended.
    retry: { retries: RETRIES, restartOnFailure: () => Promise.resolve(false) },
    ...config,
  });
}
