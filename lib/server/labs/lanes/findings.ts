import type { LanesState } from '../../../lab/lanes/state';
import type { TaskOf } from '../../../lab/scenario';

/** The tasks that a state proves done. */
export function tasksShownBy(state: LanesState): Partial<Record<TaskOf<'lanes'>, boolean>> {
  const { designs, backlog, isPaused, followedInto } = state;
  const isFollowedSent = designs.every(({ followed }) => followed?.isSent);
  const isDraining = backlog?.phase === 'draining';
  const wasCutShort =
    backlog !== null &&
    ['discarding', 'cancelled'].includes(backlog.phase) &&
    designs.some(({ bulk }) => bulk.written > 0);
  return {
    'followed-when-idle': isFollowedSent && followedInto === 'no-backlog',
    'backlog-written': typeof backlog?.fillMs === 'number' || wasCutShort,
    'followed-behind-backlog':
      isFollowedSent &&
      followedInto === 'backlog' &&
      designs.some(({ followed }) => followed?.aheadAtFirst),
    // A backlog that no urgent mail met gives no measurement to tick this.
    'backlog-drained':
      backlog?.phase === 'drained' &&
      designs.some(({ urgent }) => !urgent.underBacklog && !urgent.oldestWaitingMs),
    'paused-with-backlog':
      isPaused && isDraining && designs.some(({ lanes }) => lanes.some(({ lag }) => lag)),
    'backlog-cancelled': wasCutShort,
  };
}
