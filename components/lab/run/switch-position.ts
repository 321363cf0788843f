import { isActive, type RunView } from './run-session';

/** Where the reader last put a switch, so that it moves at once; or else what the run reports. */
export function switchPosition<Action extends { type: string }>(
  { pendingActions, status }: Pick<RunView<unknown, unknown, Action>, 'pendingActions' | 'status'>,
  type: Action['type'],
  reported: boolean | undefined,
  atRest = false,
): boolean {
  const pending = pendingActions.findLast((action) => action.type === type);
  if (pending && 'on' in pending) return pending.on === true;
  return isActive(status) ? (reported ?? atRest) : atRest;
}
