export { bucketPriority as 'bucket-priority' } from './bucket-priority';
export { morePartitions as 'more-partitions' } from './more-partitions';
export { oneConsumer as 'one-consumer' } from './one-consumer';
export { oneTopic as 'one-topic' } from './one-topic';
export { priorityField as 'priority-field' } from './priority-field';
export { strictPriority as 'strict-priority' } from './strict-priority';
export { twoLanes as 'two-lanes' } from './two-lanes';
export { weightedShares as 'weighted-shares' } from './weighted-shares';
