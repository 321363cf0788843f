import type { Design, Envelope, Route, Service } from '../design';
import { oneTopic } from './one-topic';

export function priorityField(service: Service): Design {
  const { topic, clientPriorities } = service;

  // #region route
  function route({ clientId }: Envelope): Route {
    if (clientPriorities[clientId] !== 'high') return { topic };
    return { topic, headers: { priority: 'high' } };
  }
  // #endregion

  return {
    ...oneTopic(service),
    title: 'Priority field',
    summary: 'One queue, urgent mail labelled',
    route,
  };
}
