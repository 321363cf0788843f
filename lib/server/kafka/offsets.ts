import { sort } from 'd3-array';
import type { Broker, Cluster } from 'kafkajs';
import type { Lane } from '../../lab/lane';
import type { PartitionOffsets } from '../../lab/offsets';

const NOTHING_COMMITTED = '-1';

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

  async read(lanes: Lane[]): Promise<PartitionOffsets[][]> {
    const topics = [...new Set(lanes.map(({ topic }) => topic))];
    await this.cluster.addMultipleTargetTopics(topics);
    // Committed first, or a commit between the two reads makes lag negative.
    const committed = await Promise.all(lanes.map((lane) => this.committedByPartition(lane)));
    const endOf = await this.offsetsAt('end', topics);
    // A group that has not committed starts where the log does, which is not 0 once records have expired.
    const unread = lanes.filter(({ topic }, index) =>
      committed[index]?.some((offset, partition) => offset === null && endOf(topic, partition) > 0),
    );
    const startOf = unread.length > 0 ? await this.offsetsAt('start', topics) : () => 0;

    return lanes.map(({ topic }, index) =>
      (committed[index] ?? []).map((committedOffset, partition) => {
        const endOffset = endOf(topic, partition);
        const lag = Math.max(0, endOffset - (committedOffset ?? startOf(topic, partition)));
        return { partition, endOffset, committedOffset, lag };
      }),
    );
  }

  private async offsetsAt(
    edge: 'start' | 'end',
    topics: string[],
  ): Promise<(topic: string, partition: number) => number> {
    const fromBeginning = edge === 'start';
    const answers = (await this.cluster.fetchTopicsOffset(
      topics.map((topic) => ({ topic, fromBeginning, partitions: this.partitionsOf(topic) })),
    )) as unknown as { topic: string; partitions: { partition: number; offset: string }[] }[];
    return (topic, partition) => {
      const answer = answers
        .find((entry) => entry.topic === topic)
        ?.partitions.find((entry) => entry.partition === partition);
      if (!answer) throw new Error(`Partition ${partition} of ${topic} has no leader.`);
      return Number(answer.offset);
    };
  }

  private partitionsOf(topic: string): { partition: number }[] {
    return this.cluster
      .findTopicPartitionMetadata(topic)
      .map(({ partitionId }) => ({ partition: partitionId }))
      .sort((a, b) => a.partition - b.partition);
  }

  /** Null where the group has not committed. */
  private async committedByPartition({ topic, groupId }: Lane): Promise<(number | null)[]> {
    const coordinator =
      this.coordinators.get(groupId) ?? (await this.cluster.findGroupCoordinator({ groupId }));
    this.coordinators.set(groupId, coordinator);
    const topics = [{ topic, partitions: this.partitionsOf(topic) }];
    // KafkaJS's types ask for an offset here, which the request has no field for.
    const { responses } = await coordinator.offsetFetch({ groupId, topics: topics as never });
    return sort(responses[0]?.partitions ?? [], ({ partition }) => partition).map(({ offset }) =>
      offset === NOTHING_COMMITTED ? null : Number(offset),
    );
  }
}
