export { bucketPriority as 'bucket-priority' } from './bucket-priority';
export { oneConsumer as 'one-consumer' } from './one-consumer';
export { oneTopic as 'one-topic' } from './one-topic';
export { strictPriority as 'strict-priority' } from './strict-priority';
export { twoLanes as 'two-lanes' } from './two-lanes';
export { weightedShares as 'weighted-shares' } from './weighted-shares';
