import { z } from 'zod';
import { defineLab } from '../definition';
import { clearOf } from '../measurement';
import { FAULTS, HELD_UP_MS, measurementOf, STAGES, type FaultsState } from './state';

export const faults = defineLab<FaultsState>()({
  settings: z.strictObject({ fault: z.enum(FAULTS).default('shared-quota') }),
  actions: z.strictObject({ type: z.literal('stage'), stage: z.enum(STAGES) }),
  tasks: ['broken', 'fixed'],
  measurements: ({ fault }) => {
    const names = [measurementOf(fault)];
    return names[0] === 'wait-when-broken'
      ? [{ names, kind: 'time', isSettled: clearOf(HELD_UP_MS) }]
      : [{ names, kind: 'count' }];
  },
  runsAtOnce: () => 20,
});
