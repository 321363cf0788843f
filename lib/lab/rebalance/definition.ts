import { defineLab, NO_SETTINGS } from '../definition';
import { PROTOCOLS, type RebalanceState } from './state';

export const rebalance = defineLab<RebalanceState>()({
  settings: NO_SETTINGS,
  tasks: ['compared'],
  measurements: () => PROTOCOLS.map((protocol) => `${protocol}.stalled-partitions`),
  runsAtOnce: () => 5,
  needsOwnBroker: true,
});
