import { totalLag } from '../../../lab/offsets';
import {
  countFate,
  countStrandedCopies,
  HARMS,
  type RolloutState,
} from '../../../lab/rollout/state';
import type { TaskOf } from '../../../lab/scenario';

/** The tasks that a finished run has shown. */
export function tasksShown(state: RolloutState): Record<TaskOf<'rollout'>, boolean> {
  const { resets, newsletters, isLaneRead } = state;
  const isClean = HARMS.every((harm) => countFate(state, harm) === 0);
  const last = resets.at(-1);
  const hasUsedLane = resets.some(({ lane }) => lane === 'sent');
  return {
    'lost-at-lag-zero': countFate(state, 'lost') > 0 && totalLag(state.lane) === 0,
    'rolled-out': isClean && !last?.old,
    resent: newsletters.includes('repeated'),
    'wrote-twice': resets.some(({ old, lane }) => old === 'repeated' && lane === 'repeated'),
    stranded: countFate(state, 'stranded') > countStrandedCopies(state),
    'rolled-back': isClean && hasUsedLane && !last?.lane && !isLaneRead,
  };
}
