import { queueOf, read } from '../../queue';
import type { Brief, RaceDesign } from '../design';

export function oneTopic({ topic, workerCounts }: Brief): RaceDesign {
  // #region design
  const queue = queueOf(topic, workerCounts.urgent + workerCounts.bulk);
  const { groupId } = queue;
  return {
    title: 'One topic',
    queues: [queue],
    route: (_kind, user) => ({ topic, key: user }),
    consume: ({ workers, connect }) =>
      Promise.all(
        workers.map(async (send) => {
          await read(await connect({ groupId }), [topic], send);
        }),
      ),
  };
  // #endregion
}
