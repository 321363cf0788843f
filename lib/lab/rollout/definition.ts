import { z } from 'zod';
import { defineLab } from '../definition';
import { HARMS, MAX_STEPS, measurementOf, STEPS, type RolloutState } from './state';

export const rollout = defineLab<RolloutState>()({
  settings: z
    .strictObject({
      steps: z.array(z.enum(STEPS)).min(1).max(MAX_STEPS).default(['route', 'start-at-latest']),
    })
    .prefault({}),
  tasks: ['lost-at-lag-zero', 'rolled-out', 'resent', 'wrote-twice', 'stranded', 'rolled-back'],
  measurements: ({ steps }) => HARMS.map((harm) => measurementOf(steps, harm)),
  runsAtOnce: () => 25,
});
