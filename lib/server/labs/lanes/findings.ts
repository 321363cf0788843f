import type { LanesState } from '../../../lab/lanes/state';
import type { TaskOf } from '../../../lab/scenario';
import { provenTasks } from '../proofs';

/** The tasks that a state proves done. */
export function tasksShownBy(state: LanesState): TaskOf<'lanes'>[] {
  const { designs, backlog, isPaused, followedInto } = state;
  const isFollowedSent = designs.every(({ followed }) => followed?.isSent);
  const isDraining = backlog?.phase === 'draining';
  const wasCutShort =
    backlog !== null &&
    ['discarding', 'cancelled'].includes(backlog.phase) &&
    designs.some(({ bulk }) => bulk.written > 0);
  return provenTasks<'lanes'>({
    'followed-when-idle': isFollowedSent && followedInto === 'no-backlog',
    'backlog-written': typeof backlog?.fillMs === 'number' || wasCutShort,
    'followed-behind-backlog':
      isFollowedSent &&
      followedInto === 'backlog' &&
      designs.some(({ followed }) => followed?.aheadAtFirst),
    'backlog-drained':
      backlog?.phase === 'drained' && designs.every(({ bulk }) => !bulk.disturbance),
    'paused-with-backlog':
      isPaused && isDraining && designs.some(({ lanes }) => lanes.some(({ lag }) => lag)),
    'backlog-cancelled': wasCutShort,
  });
}
