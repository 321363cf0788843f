import { z } from 'zod';
import { defineLab } from '../definition';
import { HARMS, MAX_STEPS, measurementOf, STEPS, type RolloutState } from './state';

export const rollout = defineLab<RolloutState>()({
  settings: z.strictObject({
    steps: z.array(z.enum(STEPS)).min(1).max(MAX_STEPS).default(['route', 'start-at-latest']),
  }),
  tasks: ['lost-at-lag-zero', 'rolled-out', 'resent', 'wrote-twice', 'stranded', 'rolled-back'],
  measurements: ({ steps }) => [
    // Each step waits for the last to have its effect, so lost time changes how many mails are harmed, and not whether.
    {
      names: HARMS.map((harm) => measurementOf(steps, harm)),
      kind: 'count',
      isSettled: () => true,
    },
  ],
  runsAtOnce: () => 25,
});
