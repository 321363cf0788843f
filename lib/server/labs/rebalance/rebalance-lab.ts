import { range } from 'd3-array';
import {
  GAP_MS,
  MAILS_PER_PARTITION,
  PARTITIONS,
  PROTOCOLS,
  stalledPartitions,
} from '../../../lab/rebalance/state';
import { startEngine } from '../../mail/engine';
import { JavaHost } from '../../mail/java/java-host';
import { Round } from '../../mail/round';
import type { LabContext, LiveLab } from '../lab';
import { Group } from './group';

/** The same slow call and the same newcomer, in a group of each protocol. */
export async function startRebalanceLab(
  context: LabContext<'rebalance'>,
): Promise<LiveLab<'rebalance'>> {
  const { report } = context;
  const [round, host] = [new Round(context), new JavaHost(context)];
  const groups = PROTOCOLS.map((protocol) => new Group(protocol, context, host, round));
  const designs = groups.map(({ design }) => design);
  const { traffic, offsets } = await startEngine(context, designs);
  await host.start();
  await Promise.all(groups.map((group) => group.start()));
  await host.untilSettled();

  return round.play({
    async script() {
      await round.arrivals(MAILS_PER_PARTITION, GAP_MS, (createdAtMs) =>
        range(PARTITIONS).forEach(() => traffic.send({ kind: 'bulk', createdAtMs })),
      );
      await round.until(() => designs.every(({ ledger }) => ledger.waiting.size === 0));
      await host.untilSettled();
      host.stop();
    },
    sample: () => ({ groups: groups.map((group) => group.sample(offsets)) }),
    conclude(state) {
      for (const group of state.groups) {
        const value = stalledPartitions(group, state.atMs).length;
        // Lost time can only add to the stalled partitions.
        report.measured(`${group.protocol}.stalled-partitions`, { value, recount: () => 0 });
      }
    },
  });
}
