import { z } from 'zod';
import { defineLab } from '../definition';
import { RETRY_POLICIES, RETRY_TROUBLES, type RetriesState } from './state';

export const retries = defineLab<RetriesState>()({
  settings: z.strictObject({ trouble: z.enum(RETRY_TROUBLES).default('recipient') }),
  tasks: ['blocked', 'overtaken', 'outlasted'],
  measurements: ({ trouble }) => {
    const isOutage = trouble === 'outage';
    return [
      {
        names: RETRY_POLICIES.map(
          (policy) => `${policy}.${isOutage ? 'refused-calls' : 'others-late'}`,
        ),
        kind: 'count',
        isSettled: (inPlace, inTopic) =>
          isOutage ? inPlace.most < inTopic.least : inTopic.most < inPlace.least,
        task: isOutage ? 'outlasted' : 'blocked',
      },
    ];
  },
  runsAtOnce: () => 25,
});
