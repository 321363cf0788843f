import { range } from 'd3-array';
import type { Assigner, GroupMember, PartitionerArgs } from 'kafkajs';
import type { AssignerProtocol, Design, Service } from '../design';
import { KINDS, type Kind } from '../kind';
import { laneOf, read, type Worker } from '../lane';

export function bucketPriority({ topic, clientPriorities, workerCounts }: Service): Design {
  const lane = laneOf(topic, workerCounts.urgent + workerCounts.bulk);

  // #region partitioner
  const buckets = {
    urgent: range(0, workerCounts.urgent),
    bulk: range(workerCounts.urgent, lane.partitions),
  };

  function createPartitioner(): (args: PartitionerArgs) => number {
    const dealt = { urgent: 0, bulk: 0 };
    return ({ message }) => {
      const isUrgent = String(message.key).startsWith('urgent:');
      const kind = isUrgent ? 'urgent' : 'bulk';
      return buckets[kind][dealt[kind]++ % buckets[kind].length] ?? 0;
    };
  }
  // #endregion

  function assigner(myKind: Kind, protocol: AssignerProtocol): Assigner {
    const { MemberMetadata, MemberAssignment } = protocol;
    const [name, version] = ['buckets', 0];
    // Pages load this file too, and a bare `Buffer` would add its polyfill to their script.
    const { Buffer } = globalThis;
    // #region assigner
    // Each member names its bucket as it joins.
    const userData = Buffer.from(myKind);
    const metadata = MemberMetadata.encode({ version, topics: [topic], userData });
    const kindOf = (member: GroupMember): string =>
      String(MemberMetadata.decode(member.memberMetadata)?.userData);

    // The group's leader deals each bucket among those who named it.
    const deal = (members: GroupMember[]): [string, number[]][] =>
      KINDS.flatMap((kind) =>
        members
          .filter((member) => kindOf(member) === kind)
          .map(({ memberId }, seat, peers): [string, number[]] => [
            memberId,
            buckets[kind].filter((_, at) => at % peers.length === seat),
          ]),
      );
    // #endregion
    return {
      name,
      version,
      protocol: () => ({ name, metadata }),
      assign: ({ members }) =>
        Promise.resolve(
          deal(members).map(([memberId, partitions]) => ({
            memberId,
            memberAssignment: MemberAssignment.encode({
              version,
              assignment: { [topic]: partitions },
              userData,
            }),
          })),
        ),
    };
  }

  async function work(worker: Worker, kind: Kind, protocol: AssignerProtocol): Promise<void> {
    const partitionAssigners = [(): Assigner => assigner(kind, protocol)];
    const consumer = await worker.connect({ groupId: lane.groupId, partitionAssigners });
    await read(consumer, [topic], worker);
  }

  return {
    title: 'Bucket priority',
    lanes: [lane],
    route: ({ clientId, user = '' }) => ({
      topic,
      key: `${clientPriorities[clientId] === 'high' ? 'urgent' : 'bulk'}:${user}`,
    }),
    createPartitioner,
    consume: (workers, protocol) =>
      Promise.all(
        KINDS.flatMap((kind) => workers[kind].map((worker) => work(worker, kind, protocol))),
      ),
  };
}
