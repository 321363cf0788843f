import type { Design, HireWorkers, Lane, Route, Service } from '../design';
import { runLane } from '../run-lane';

export function twoLanes(service: Service): Design {
  const { topic, clientPriorities, urgentShare } = service;
  // #region lanes
  const highTopic = service.highTopic ?? `${topic}.high-priority`;
  const high: Lane = {
    name: 'High lane',
    topic: highTopic,
    groupId: `${highTopic}.workers`,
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
