import type { Design, Envelope, Route, Service } from '../design';
import type { ByKind } from '../kind';
import { laneOf, startLane, type Worker } from '../lane';

export function twoLanes(service: Service): Design {
  const { topic, clientPriorities, workerCounts } = service;
  // #region design
  // #region lanes
  const highTopic = service.highTopic ?? `${topic}.high-priority`;
  const high = laneOf(highTopic, workerCounts.urgent);
  const normal = laneOf(topic, workerCounts.bulk);
  // #endregion

  // #region route
  function route({ clientId, user }: Envelope): Route {
    const isHigh = clientPriorities[clientId] === 'high';
    return { topic: isHigh ? high.topic : normal.topic, key: user };
  }
  // #endregion

  // #region consume
  async function consume(workers: ByKind<Worker[]>): Promise<void> {
    // Each call returns when its lane has started, not when it is empty.
    await startLane(high, workers.urgent);
    await startLane(normal, workers.bulk);
  }
  // #endregion
  // #endregion

  const summary = 'A topic and a group per priority';
  return { title: 'Two lanes', summary, lanes: [high, normal], route, consume };
}
