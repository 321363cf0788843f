import { queueOf, read } from '../../queue';
import type { Brief, RaceDesign } from '../design';

export function twoLanes({ topic, workerCounts }: Brief): RaceDesign {
  // #region design
  const lanes = {
    urgent: queueOf(`${topic}.high-priority`, workerCounts.urgent),
    bulk: queueOf(topic, workerCounts.bulk),
  };
  return {
    title: 'Two lanes',
    queues: [lanes.urgent, lanes.bulk],
    route: (kind, user) => ({ topic: lanes[kind].topic, key: user }),
    consume: ({ workers, connect }) =>
      Promise.all(
        workers.map(async (send, index) => {
          const kind = index < workerCounts.urgent ? 'urgent' : 'bulk';
          const { topic, groupId } = lanes[kind];
          await read(await connect({ groupId }), [topic], send);
        }),
      ),
  };
  // #endregion
}
