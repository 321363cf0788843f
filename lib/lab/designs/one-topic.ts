import { pooled, type Design, type Service } from '../design';
import { laneOf, startLane } from '../lane';

export function oneTopic({ topic, workerCounts }: Service): Design {
  // #region design
  const shared = laneOf(topic, workerCounts.urgent + workerCounts.bulk);
  return {
    title: 'One topic',
    summary: 'Everything in one queue',
    lanes: [shared],
    route: ({ user }) => ({ topic, key: user }),
    consume: (workers) => startLane(shared, pooled(workers)),
  };
  // #endregion
}
