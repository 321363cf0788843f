import { defineLab, NO_SETTINGS } from '../definition';
import { PROTOCOLS, type RebalanceState } from './state';

export const rebalance = defineLab<RebalanceState>()({
  settings: NO_SETTINGS,
  tasks: ['compared'],
  measurements: () => [
    {
      names: PROTOCOLS.map((protocol) => `${protocol}.stalled-partitions`),
      kind: 'count',
      needsSpareCpu: true,
      // The three groups share one process and one broker, so lost time cannot have stalled only the first.
      isSettled: (eager, ...others) => others.every(({ most }) => most < eager.most),
      task: 'compared',
    },
  ],
  runsAtOnce: () => 5,
  needsOwnBroker: true,
});
