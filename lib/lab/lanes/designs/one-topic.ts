import type { Design, Lane, Service } from '../design';
import { runLane } from '../run-lane';

export function oneTopic({ topic }: Service, partitions = 1): Design {
  const shared: Lane = {
    name: 'Shared topic',
    topic,
    groupId: `${topic}.workers`,
    partitions,
    capacityShare: partitions,
  };
  return {
    title: 'One topic',
    summary: 'Everything in one queue',
    lanes: [shared],
    route: () => ({ topic }),
    consume: (hire) => runLane(shared, hire),
  };
}
