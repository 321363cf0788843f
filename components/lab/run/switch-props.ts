import { isActive, type RunView } from './run-session';

type SwitchedRun<Action> = Pick<RunView<unknown, unknown, Action>, 'pendingActions' | 'status'> & {
  session: { act: (action: NoInfer<Action>) => void };
};

/** A switch stands where the reader last put it, so that it moves at once, or else as the run reports. */
export function switchProps<Action extends { type: string }>(
  { pendingActions, status, session }: SwitchedRun<Action>,
  type: Extract<Action, { on: boolean }>['type'],
  reported: boolean | undefined,
  atRest = false,
): { isOn: boolean; onChange: (isOn: boolean) => void } {
  const pending = pendingActions.findLast((action) => action.type === type);
  const settled = isActive(status) ? (reported ?? atRest) : atRest;
  return {
    isOn: pending && 'on' in pending ? pending.on === true : settled,
    onChange: (on) => session.act({ type, on } as Action & { on: boolean }),
  };
}
