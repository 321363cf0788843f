import type { Design, Service } from '../design';
import { oneTopic } from './one-topic';

/** The one design with more capacity than the rest: each added partition brings a full worker. */
export function morePartitions(service: Service): Design {
  return {
    ...oneTopic(service, 4),
    title: 'Four partitions',
    summary: 'Four queues, and 4 times the capacity',
  };
}
