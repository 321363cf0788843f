import type { Broker, Cluster } from 'kafkajs';
import type { PartitionOffsets } from '../../lab/offsets';

const NOTHING_COMMITTED = '-1';

export interface Subscription {
  topic: string;
  groupId: string;
}

/**
 * Reads lag as Kafka's own tool defines it: end offset minus committed offset. It takes one request
 * per group and one for all topics; the admin client would take four for each group.
 */
export class OffsetReader {
  private readonly coordinators = new Map<string, Broker>();

  constructor(private readonly cluster: Cluster) {}

  connect(): Promise<void> {
    return this.cluster.connect();
  }

  disconnect(): Promise<void> {
    return this.cluster.disconnect();
  }

  /** Forgets leaders, coordinators and partition counts, after a failure or a change. */
  async refresh(): Promise<void> {
    this.coordinators.clear();
    await this.cluster.refreshMetadata();
  }

  async read(subscriptions: Subscription[]): Promise<PartitionOffsets[][]> {
    const topics = [...new Set(subscriptions.map(({ topic }) => topic))];
    await this.cluster.addMultipleTargetTopics(topics);
    // Committed first, or a commit between the two reads makes lag negative.
    const committed: Map<number, string>[] = [];
    for (const subscription of subscriptions) committed.push(await this.committed(subscription));
    const ends = (await this.cluster.fetchTopicsOffset(
      topics.map((topic) => ({
        topic,
        fromBeginning: false,
        partitions: this.partitionsOf(topic),
      })),
    )) as unknown as { topic: string; partitions: { partition: number; offset: string }[] }[];

    return subscriptions.map(({ topic }, index) =>
      this.partitionsOf(topic).map(({ partition }) => {
        const end = ends
          .find((entry) => entry.topic === topic)
          ?.partitions.find((entry) => entry.partition === partition);
        if (!end) throw new Error(`Partition ${partition} of ${topic} has no leader.`);
        const endOffset = Number(end.offset);
        const offset = committed[index]?.get(partition) ?? NOTHING_COMMITTED;
        const committedOffset = offset === NOTHING_COMMITTED ? null : Number(offset);
        // A run's topics are new, so a group that has not committed starts at 0.
        return { partition, endOffset, committedOffset, lag: endOffset - (committedOffset ?? 0) };
      }),
    );
  }

  private partitionsOf(topic: string): { partition: number }[] {
    return this.cluster
      .findTopicPartitionMetadata(topic)
      .map(({ partitionId }) => ({ partition: partitionId }))
      .sort((a, b) => a.partition - b.partition);
  }

  private async committed({ topic, groupId }: Subscription): Promise<Map<number, string>> {
    const coordinator =
      this.coordinators.get(groupId) ?? (await this.cluster.findGroupCoordinator({ groupId }));
    this.coordinators.set(groupId, coordinator);
    const topics = [{ topic, partitions: this.partitionsOf(topic) }];
    // KafkaJS's types ask for an offset here, which the request has no field for.
    const { responses } = await coordinator.offsetFetch({ groupId, topics: topics as never });
    return new Map(responses[0]?.partitions.map(({ partition, offset }) => [partition, offset]));
  }
}
