import {
  BULK_CAP_PER_SECOND,
  CONNECTIONS,
  HIGH_LANE_BUDGET_PER_SECOND,
  QUOTA_PER_SECOND,
  RENDER_MS,
  type Fault,
  type Stage,
} from '@/lib/lab/faults/state';

interface Story {
  /** The labels of the two switches. */
  fault: string;
  fix: string;
  narration: Record<Stage, string>;
  standIn?: string;
}

const HEALTHY = 'A campaign keeps the normal lane full, and resets pass it by.';

export const STORIES: Record<Fault, Story> = {
  'shared-quota': {
    fault: 'Share one quota',
    fix: 'Cap bulk',
    narration: {
      healthy: HEALTHY,
      broken: `The provider takes ${QUOTA_PER_SECOND} calls a second, in order, and bulk mail keeps ${CONNECTIONS} of them waiting.`,
      fixed: `Bulk is held to ${BULK_CAP_PER_SECOND} a second. The provider’s queue drains in about ten seconds, and stays empty.`,
    },
    standIn: 'Its quota is ours too.',
  },
  'blocked-loop': {
    fault: 'Block the loop',
    fix: 'Move it to a thread',
    narration: {
      healthy: HEALTHY,
      broken: `Each newsletter now holds the event loop for ${RENDER_MS} ms. Both lanes need that loop.`,
      fixed: 'The same work runs on another thread, and the loop is free while it waits.',
    },
    standIn: 'The rendering is a stand-in that really blocks this run’s own thread.',
  },
  mislabelled: {
    fault: 'Mark bulk as urgent',
    fix: 'Give clients a budget',
    narration: {
      healthy: HEALTHY,
      broken:
        'The newsletter client is marked high-priority, and its campaign moves into the high lane.',
      fixed: `A client gets ${HIGH_LANE_BUDGET_PER_SECOND} a second in the high lane. What is already there must still be sent first.`,
    },
  },
  'key-in-both': {
    fault: 'Make cancel urgent',
    fix: 'Check versions',
    narration: {
      healthy:
        'Each booking is created and then cancelled. Both events take the normal lane, in order.',
      broken:
        'Cancellations take the high lane. The creation arrives later, and brings the booking back.',
      fixed: 'Cancel still overtakes create, but the handler now ignores the older event.',
    },
  },
  'shared-group': {
    fault: 'Share one group id',
    fix: 'Give each its own',
    narration: {
      healthy: HEALTHY,
      broken: 'The high lane’s worker restarts with the normal lane’s group id. Nothing fails.',
      fixed: 'The worker is back in its own group, and carries on from its committed offset.',
    },
  },
};
