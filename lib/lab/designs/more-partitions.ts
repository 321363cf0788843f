import type { Design, Service } from '../design';
import { oneTopic } from './one-topic';

/** This is one topic again. The `lanes` lab gives it four workers, each as fast as the usual one. */
export function morePartitions(service: Service): Design {
  return {
    ...oneTopic(service),
    title: 'Four partitions',
    summary: 'Four queues, and 4 times the capacity',
  };
}
