import { range } from 'd3-array';
import type { Assigner, GroupMember, PartitionerArgs } from 'kafkajs';
import { KINDS, type Kind } from '../../kind';
import { queueOf, read } from '../../queue';
import type { Brief, RaceDesign, Rig } from '../design';

export function bucketPriority({ topic, workerCounts }: Brief): RaceDesign {
  const queue = queueOf(topic, workerCounts.urgent + workerCounts.bulk);

  // #region partitioner
  const buckets = {
    urgent: range(0, workerCounts.urgent),
    bulk: range(workerCounts.urgent, queue.partitions),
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

  function assigner(myKind: Kind, { AssignerProtocol }: Rig): Assigner {
    const { MemberMetadata, MemberAssignment } = AssignerProtocol;
    const [name, version] = ['buckets', 0];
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
          .map(({ memberId }, seat, crew): [string, number[]] => [
            memberId,
            buckets[kind].filter((_, at) => at % crew.length === seat),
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

  return {
    title: 'Bucket priority',
    queues: [queue],
    route: (kind, user) => ({ topic, key: `${kind}:${user ?? ''}` }),
    createPartitioner,
    consume: (rig) =>
      Promise.all(
        rig.workers.map(async (send, index) => {
          const kind = index < workerCounts.urgent ? 'urgent' : 'bulk';
          const partitionAssigners = [(): Assigner => assigner(kind, rig)];
          await read(
            await rig.connect({ groupId: queue.groupId, partitionAssigners }),
            [topic],
            send,
          );
        }),
      ),
  };
}
