import type { FaultDetail, Stage } from '../../../lab/faults/state';
import { byKind, KINDS, type Kind } from '../../../lab/kind';
import type { Member } from '../../kafka/member';
import { LANE_PACES, type FaultContext, type RunningFault } from './fault';

const DESCRIBE_EVERY_MS = 500;

/**
 * The high lane's worker restarts with the normal lane's group id. KafkaJS deals partitions in order
 * of member id, which is random, so the normal lane's only partition goes to either worker.
 */
export async function startSharedGroup(context: FaultContext): Promise<RunningFault> {
  const { scope, lanes, running } = context;
  const workers = byKind((): Member | null => null);
  let highGroupId = lanes.urgent.groupId;
  let group: FaultDetail['group'];

  async function restart(lane: Kind, groupId: string): Promise<void> {
    const old = workers[lane];
    workers[lane] = null;
    if (old) await running.remove(old);
    await running.add({ ...lanes[lane], groupId }, { pace: LANE_PACES[lane] });
    workers[lane] = [...running.handlers.keys()].at(-1) ?? null;
  }

  async function onStage(stage: Stage): Promise<void> {
    const { groupId } = stage === 'broken' ? lanes.bulk : lanes.urgent;
    if (groupId === highGroupId) return;
    highGroupId = groupId;
    await restart('urgent', groupId);
    // A worker that kept its member id would keep its luck, and a second try would not be even.
    if (stage !== 'broken') await restart('bulk', lanes.bulk.groupId);
  }

  for (const lane of KINDS) await restart(lane, lanes[lane].groupId);
  scope.background(async () => {
    for (;;) {
      const answer = await scope
        .administer((admin) => admin.describeGroups([highGroupId]))
        .catch(() => null);
      const described = answer?.groups[0];
      group = described && { state: described.state, members: described.members.length };
      await scope.pause(DESCRIBE_EVERY_MS);
    }
  });

  return {
    onStage,
    detail: () => ({
      group,
      owned: byKind((lane) => workers[lane]?.partitions?.length ?? null),
    }),
  };
}
