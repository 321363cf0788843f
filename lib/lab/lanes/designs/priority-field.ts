import type { Design, Route, Service } from '../design';
import { oneTopic } from './one-topic';

export function priorityField(service: Service): Design {
  const { topic, clientPriorities } = service;

  // #region route
  function route(clientId: string): Route {
    const priority = clientPriorities[clientId] === 'high' ? 'high' : 'normal';
    return { topic, headers: { priority } };
  }
  // #endregion

  return {
    ...oneTopic(service),
    title: 'Priority field',
    summary: 'One queue, urgent mail labelled',
    route,
  };
}
