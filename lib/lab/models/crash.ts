import type { Fate } from '../commits/state';

export type Steps = readonly ['commit', 'send'] | readonly ['send', 'commit'];

export const COMMIT_FIRST: Steps = ['commit', 'send'];
export const SEND_FIRST: Steps = ['send', 'commit'];

/** A worker dies after so many steps, and the next one carries on from the last commit. */
export function fateAfterCrash(steps: Steps, stepsDone: number, hasKey: boolean): Fate {
  const done = steps.slice(0, stepsDone);
  const calls = Number(done.includes('send')) + Number(!done.includes('commit'));
  if (calls === 0) return 'lost';
  return calls > 1 && !hasKey ? 'duplicated' : 'sent';
}
