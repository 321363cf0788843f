import type { Design, HireWorkers, Lane, Route, Service } from '../design';
import { runLane } from '../run-lane';

export function twoLanes({ topic, clientPriorities, urgentShare }: Service): Design {
  // #region lanes
  const high: Lane = {
    name: 'High lane',
    topic: `${topic}.high-priority`,
    groupId: `${topic}.high-priority.workers`,
    partitions: 1,
    capacityShare: urgentShare,
  };
  const normal: Lane = {
    name: 'Normal lane',
    topic,
    groupId: `${topic}.workers`,
    partitions: 1,
    capacityShare: 1 - urgentShare,
  };
  // #endregion

  // #region route
  function route(clientId: string): Route {
    const priority = clientPriorities[clientId];
    return { topic: priority === 'high' ? high.topic : normal.topic };
  }
  // #endregion

  // #region consume
  async function consume(hire: HireWorkers): Promise<void> {
    // Each call returns when its lane has started, not when it is empty.
    await runLane(high, hire);
    await runLane(normal, hire);
  }
  // #endregion

  return {
    title: 'Two lanes',
    summary: 'A topic and a group per priority',
    lanes: [high, normal],
    route,
    consume,
  };
}
