import { formatCount } from '../lab/format';
import { isKeyed } from './demand';
import { topicsOf, type Names } from './names';
import type { Plan } from './plan';

/** Plain words, and the reader's own, which whoever shows a step must keep as text. */
export type Step = (string | { verbatim: string })[];

export interface Rollout {
  out: Step[];
  back: Step[];
}

const CREATE: Step = ['Create the topics. The project’s script leaves one that exists as it is.'];

export function rolloutOf(plan: Plan, names: Names): Rollout {
  const { urgent, bulk, retry, existing } = topicsOf(plan, names);
  const [high, normal, group, retries] = [urgent.topic, bulk.topic, bulk.groupId, retry.topic].map(
    (verbatim) => ({ verbatim }),
  ) as [Step[0], Step[0], Step[0], Step[0]];
  const hasLanes = plan.design === 'two-lanes';
  const drain = (...topics: Step): Step => [
    'Wait until the lag is zero on ',
    ...topics.flatMap((topic) => [topic, ' and ']),
    retries,
    '. Workers that stop sooner strand that mail.',
  ];
  const start: Step = [
    'Start the workers before any producer writes to a new topic. A new group reads from the oldest record.',
  ];

  if (existing === 'none' || existing === 'replaced') {
    const switchOver: Step =
      existing === 'none'
        ? ['Start the producers.']
        : [
            'One order needs one partition, and a topic cannot lose any, so ',
            normal,
            ' replaces yours. Pause the producers, let the old consumers reach zero lag, and stop them. Then point the producers at the new topic.',
          ];
    return {
      out: [CREATE, start, switchOver],
      back: [
        ['Pause the producers.'],
        hasLanes ? drain(high, normal) : drain(normal),
        [
          existing === 'none'
            ? 'Stop the workers.'
            : 'Stop the workers, and go back to the old topic.',
        ],
      ],
    };
  }

  const hasKeys = isKeyed(plan.demand);
  const grow: Step = [
    hasKeys ? 'Pause the producers, wait for zero lag, and grow ' : 'Grow ',
    normal,
    ` to ${formatCount(bulk.partitions)} partitions. ${hasKeys ? 'That moves keys, so restart the producers. ' : ''}It cannot be undone.`,
  ];
  const route: Step = [
    'Route urgent mail to ',
    high,
    `, and to that topic alone: writing to both sends it twice. Urgent mail that is already queued still waits its turn${hasKeys ? ', so newer mail with its key can overtake it' : ''}.`,
  ];
  return {
    out: [
      CREATE,
      ...(existing === 'grown' ? [grow] : []),
      [
        'Start the new workers. They read ',
        normal,
        ' in your group, ',
        group,
        ', so they go on from its commits. Each value must be a JSON object; any other is parked.',
      ],
      [
        'Stop the old consumers gracefully, and soon: they spend the same quota. Beside another client library the group may refuse the new workers (“supported protocols are incompatible”), which keep trying until the old ones have left.',
      ],
      ...(hasLanes ? [route] : []),
    ],
    back: [
      ...(hasLanes ? [['Route all mail to ', normal, ' again, before anything else.']] : []),
      hasLanes ? drain(high) : drain(),
      ['Stop the new workers, then start the old consumers in ', group, '.'],
    ],
  };
}
