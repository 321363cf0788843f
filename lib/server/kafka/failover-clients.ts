import { setTimeout as delay } from 'node:timers/promises';
import type { Broker, Cluster, Kafka, Producer } from 'kafkajs';
import type { Replicas } from '../../lab/replication/state';
import { createKafka, PRODUCER_CONFIG } from './clients';
import { fetchRecords } from './inspector';
import { createCluster } from './patches';

/** No retries, so that each failure is seen. Such a client never passes over a dead first address. */
function kafkaWithoutRetries(liveAddresses: () => string[]): Kafka {
  const overrides = { brokers: liveAddresses, connectionTimeout: 1_000, requestTimeout: 8_000 };
  return createKafka({ brokers: [] }, 0, overrides);
}

/** A client that is thrown away on any failure, so that none goes on trusting an old leader. */
class DisposableClient<Client extends Producer | Cluster> {
  private client: Client | null = null;

  constructor(private readonly create: () => Client) {}

  async use<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    try {
      if (!this.client) await (this.client = this.create()).connect();
      return await work(this.client);
    } catch (error) {
      await this.disconnect();
      throw error;
    }
  }

  async disconnect(): Promise<void> {
    const { client } = this;
    this.client = null;
    await client?.disconnect();
  }
}

export function disposableProducer(liveAddresses: () => string[]): DisposableClient<Producer> {
  return new DisposableClient(() => kafkaWithoutRetries(liveAddresses).producer(PRODUCER_CONFIG));
}

export function disposableCluster(liveAddresses: () => string[]): DisposableClient<Cluster> {
  return new DisposableClient(() => createCluster(kafkaWithoutRetries(liveAddresses)));
}

const PING_GAP_MS = 100;

/** KafkaJS's types leave out the connection that a client begins with. */
type SeededCluster = Cluster & { brokerPool: { seedBroker: Broker } };

/** Asks a node for its API versions, which a controller answers too, whenever it should be up. */
export async function keepPinging(
  address: string,
  isUp: () => boolean,
  timed: (ping: Promise<unknown>) => Promise<unknown>,
  signal: AbortSignal,
): Promise<void> {
  const cluster = disposableCluster(() => [address]);
  const ping = (client: Cluster): Promise<unknown> =>
    (client as SeededCluster).brokerPool.seedBroker.apiVersions();
  while (!signal.aborted) {
    if (isUp()) await timed(cluster.use(ping)).catch(() => undefined);
    await delay(PING_GAP_MS);
  }
  await cluster.disconnect();
}

interface PartitionReading extends Replicas {
  records: { offset: number; value: string }[];
}

/** Reads a one-partition topic straight from its leader. A group would need replicas of its own. */
export async function readFromLeader(
  cluster: Cluster,
  topic: string,
  fromOffset: number,
): Promise<PartitionReading> {
  await cluster.addTargetTopic(topic);
  await cluster.refreshMetadata();
  const [partition] = cluster.findTopicPartitionMetadata(topic);
  if (!partition) throw new Error(`${topic} has no partition.`);
  const broker = await cluster.findBroker({ nodeId: String(partition.leader) });
  const stored = await fetchRecords(broker, [{ topic, partition: 0, offset: fromOffset }]);
  const records = stored.map(({ offset, value }) => ({ offset, value: String(value) }));
  return { leader: partition.leader, inSync: partition.isr.toSorted(), records };
}
