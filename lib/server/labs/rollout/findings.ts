import { totalLag } from '../../../lab/offsets';
import { countFate, type RolloutState, type Step } from '../../../lab/rollout/state';
import type { TaskOf } from '../../../lab/scenario';
import { provenTasks } from '../../runs/proofs';

/** The tasks that a finished run has shown. */
export function tasksShown(state: RolloutState, steps: Step[]): TaskOf<'rollout'>[] {
  const { resets, newsletters, isLaneRead } = state;
  const isClean = countFate(state, 'sent') === resets.length + newsletters.length;
  const endsIn = resets.at(-1)?.writtenTo;
  const hasUsedLane = resets.some(({ writtenTo }) => writtenTo === 'lane');
  return provenTasks<'rollout'>({
    'lost-at-lag-zero': countFate(state, 'lost') > 0 && totalLag(state.lane) === 0,
    'rolled-out': isClean && endsIn === 'lane',
    resent: steps.includes('new-group') && newsletters.includes('repeated'),
    'wrote-twice': resets.some(
      ({ writtenTo, fate }) => writtenTo === 'both' && fate === 'repeated',
    ),
    stranded: countFate(state, 'stranded') > 0,
    'rolled-back': isClean && hasUsedLane && endsIn === 'old' && !isLaneRead,
  });
}
