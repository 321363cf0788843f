import type { Broker, Cluster } from 'kafkajs';
import { errorTypesIn } from './causes';
import { createBareCluster, type Connection } from './clients';
import { describeModernGroup } from './modern-groups';
import type { Position } from './placing-producer';

const READ_UNCOMMITTED = 0;

export interface TopicPosition extends Position {
  topic: string;
}

export interface StoredRecord extends TopicPosition {
  key: Buffer | null;
  value: Buffer | null;
  headers: Record<string, Buffer | Buffer[] | null>;
}

export interface GroupMember {
  memberId: string;
  /** The names of its topics can be searched for in this. It is empty during a classic rebalance. */
  subscription: string;
}

/** KafkaJS's types leave out or misdescribe these requests. */
interface Requests {
  listGroups(): Promise<{ groups: { groupId: string }[] }>;
  describeGroups(request: { groupIds: string[] }): Promise<{
    groups: {
      state: string;
      members: { memberId: string; memberMetadata: Buffer }[];
    }[];
  }>;
  leaveGroup(request: { groupId: string; memberId: string }): Promise<unknown>;
  fetch(request: object): Promise<{
    responses: {
      topicName: string;
      partitions: {
        partition: number;
        messages: (Pick<StoredRecord, 'key' | 'value' | 'headers'> & {
          offset: string;
          isControlRecord?: boolean;
        })[];
      }[];
    }[];
  }>;
}

/** Looks at other programs' groups and records without joining a group. It needs a cluster of one broker. */
export class Inspector {
  private constructor(
    private readonly cluster: Cluster,
    private readonly broker: Broker,
  ) {}

  static async connect(connection: Connection): Promise<Inspector> {
    const cluster = createBareCluster(connection);
    await cluster.connect();
    await cluster.refreshMetadata();
    return new Inspector(cluster, await cluster.findControllerBroker());
  }

  private get requests(): Requests {
    return this.broker as unknown as Requests;
  }

  close(): Promise<void> {
    return this.cluster.disconnect();
  }

  async groupIds(): Promise<string[]> {
    return (await this.requests.listGroups()).groups.map(({ groupId }) => groupId);
  }

  async membersOf(groupId: string): Promise<GroupMember[]> {
    const [group] = (await this.requests.describeGroups({ groupIds: [groupId] })).groups;
    if (group?.state === 'Dead') {
      const members = await describeModernGroup(this.broker, groupId);
      return members.map(({ memberId, topics }) => ({ memberId, subscription: topics.join() }));
    }
    return (group?.members ?? []).map(({ memberId, memberMetadata }) => ({
      memberId,
      subscription: memberMetadata.toString(),
    }));
  }

  async commitsOf(groupId: string): Promise<TopicPosition[]> {
    // No topics means all of them.
    const { responses } = await this.broker.offsetFetch({ groupId, topics: [] });
    return responses.flatMap(({ topic, partitions }) =>
      partitions.map(({ partition, offset }) => ({ topic, partition, offset: Number(offset) })),
    );
  }

  /** Frees a dead member's partitions now. Its session would hold them for up to 45 s. */
  async evict(groupId: string, memberId: string): Promise<void> {
    try {
      await this.requests.leaveGroup({ groupId, memberId });
    } catch (error) {
      if (!errorTypesIn(error).includes('UNKNOWN_MEMBER_ID')) throw error;
    }
  }

  read(positions: TopicPosition[]): Promise<StoredRecord[]> {
    return fetchRecords(this.broker, positions);
  }
}

/** Returns at once with the records from each position on. */
export async function fetchRecords(
  broker: Broker,
  positions: TopicPosition[],
): Promise<StoredRecord[]> {
  const { responses } = await (broker as unknown as Requests).fetch({
    maxWaitTime: 0,
    minBytes: 0,
    // A transaction's records then show no later than the offsets that it commits.
    isolationLevel: READ_UNCOMMITTED,
    topics: positions.map(({ topic, partition, offset }) => ({
      topic,
      partitions: [{ partition, fetchOffset: String(offset), maxBytes: 1_000_000 }],
    })),
  });
  return responses.flatMap(({ topicName: topic, partitions }) =>
    partitions.flatMap(({ partition, messages }) => {
      const from = positions.find((at) => at.topic === topic && at.partition === partition);
      // A fetch returns whole batches, so it can begin before the offset that it asked for.
      return messages
        .filter((one) => !one.isControlRecord && Number(one.offset) >= (from?.offset ?? 0))
        .map(({ key, value, headers, offset }) => ({
          topic,
          partition,
          offset: Number(offset),
          key,
          value,
          headers,
        }));
    }),
  );
}
