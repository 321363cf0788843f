import { range } from 'd3-array';
import { waitMsOf } from '../../../lab/round';
import {
  countBusyMembers,
  countDeliveries,
  countSent,
  GROUPINGS,
  MAILS_PER_RECIPIENT,
  MEMBERS,
  NEWSLETTERS,
  type GroupAtWork,
  type ShareState,
} from '../../../lab/share/state';
import { describeShareGroupCommand } from '../../broker/check-commands';
import { startEngine } from '../../mail/engine';
import { JavaHost } from '../../mail/java/java-host';
import { Round } from '../../mail/round';
import type { LabContext, LiveLab } from '../lab';
import { Group } from './group';

/** Eight members on one partition, as a consumer group and as a share group. */
export async function startShareLab(context: LabContext<'share'>): Promise<LiveLab<'share'>> {
  const { scope, report } = context;
  const { trouble } = context.settings;
  const hasStuckMail = trouble === 'stuck';
  const [round, host] = [new Round(context), new JavaHost(context)];
  const groups = GROUPINGS[trouble].map(
    (grouping) => new Group(grouping, context, round, hasStuckMail),
  );
  const [consumerGroup, shareGroup] = groups as [Group, Group];
  const designs = groups.map(({ design }) => design);
  const otherLanes = groups.flatMap(({ deadLetterLane }) => deadLetterLane ?? []);
  const { traffic, offsets } = await startEngine(context, designs, { otherLanes });
  await host.start();
  await Promise.all(groups.map((group) => group.start(host)));
  await host.untilSettled();

  /** The consumer group would need most of a minute, or for ever, so nothing waits for it. */
  function isDone(group: Group): boolean {
    const waitingCount = group.design.ledger.waiting.size;
    if (group === consumerGroup) return true;
    return hasStuckMail ? waitingCount === 1 && !!group.sample(offsets).deadLetters : !waitingCount;
  }

  function concludeBacklog(shared: GroupAtWork, atMs: number): void {
    if (shared.reset) report.measured('reset-wait', { value: waitMsOf(shared.reset, atMs) });
    if (countBusyMembers(shared) === MEMBERS) report.taskDone('shared');
    if (shared.overtook > 0) report.taskDone('reordered');
  }

  function concludeStuck(shared: GroupAtWork): void {
    const value = countDeliveries(shared);
    report.measured('deliveries-of-stuck', { value });
    if (countSent(shared) === NEWSLETTERS.stuck - 1) report.taskDone('passed-stuck');
    if (shared.deadLetters) report.taskDone('dead-lettered');
  }

  const playing = round.play({
    async script() {
      for (const index of range(NEWSLETTERS[trouble]))
        traffic.send({ kind: 'bulk', user: `reader-${Math.floor(index / MAILS_PER_RECIPIENT)}` });
      if (!hasStuckMail) traffic.send({ kind: 'urgent', user: 'locked-out' });
      await round.until(() => groups.every(isDone));
    },
    sample: () => ({
      groups: groups.map((group) => group.sample(offsets)),
      offsets: offsets.of(consumerGroup.design.lane),
    }),
    conclude({ groups: [, shared], atMs }: ShareState) {
      if (shared) (hasStuckMail ? concludeStuck : concludeBacklog)(shared, atMs);
      // The last acknowledgements travel with the members' next polls.
      scope.background(() => scope.pause(1_000).then(() => host.stop()));
    },
  });
  const check = describeShareGroupCommand(
    scope.ownBroker().distribution,
    scope.target.connection.brokers.join(),
    shareGroup.design.lane.groupId,
  );
  return { ...playing, checks: [check] };
}
