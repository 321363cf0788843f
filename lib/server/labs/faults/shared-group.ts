import { setTimeout as delay } from 'node:timers/promises';
import type { FaultDetail, Stage } from '../../../lab/faults/state';
import { startLaneWorker, type FaultRig, type RunningFault } from './fault';

const DESCRIBE_EVERY_MS = 500;

/** The high lane's worker restarts with the normal lane's group id. */
export async function startSharedGroup(rig: FaultRig): Promise<RunningFault> {
  const { scope, lanes } = rig;
  // KafkaJS deals partitions in order of client id. With one id for both, the normal lane's only
  // partition would go to the wrong worker half the time, and both lanes would stop.
  const normal = await startLaneWorker(rig, 'bulk', undefined, { clientId: 'a-normal-lane' });
  let high = await startLaneWorker(rig, 'urgent');
  let highGroupId = lanes.urgent.groupId;
  let group: FaultDetail['group'];

  async function onStage(stage: Stage): Promise<void> {
    const { groupId } = stage === 'broken' ? lanes.bulk : lanes.urgent;
    if (groupId === highGroupId) return;
    highGroupId = groupId;
    await high.stop();
    high = await startLaneWorker(rig, 'urgent', undefined, { groupId });
  }

  scope.background(async () => {
    for (;;) {
      const answer = await scope
        .administer((admin) => admin.describeGroups([highGroupId]))
        .catch(() => null);
      const described = answer?.groups[0];
      group = described && { state: described.state, members: described.members.length };
      await delay(DESCRIBE_EVERY_MS, undefined, { signal: scope.signal });
    }
  });

  return {
    onStage,
    detail: () => ({
      group,
      owned: { urgent: high.partitions?.length ?? null, bulk: normal.partitions?.length ?? null },
    }),
  };
}
