import { plural } from '@/lib/lab/format';
import { totalLag } from '@/lib/lab/offsets';
import { countFate, HARMS, type RolloutState, type Step } from '@/lib/lab/rollout/state';
import type { Narration } from '../panel/narration';

export const INVITATION =
  'One topic holds 120 newsletters, and gets four resets a second. A step is taken every 1.5 s.';

const EFFECTS: Record<Step, string> = {
  'start-from-beginning':
    'A worker now reads the lane. With no commit to go on from, it starts at the beginning.',
  'start-at-latest':
    'A worker now reads the lane. With no commit to go on from, it starts at the end.',
  route: 'New resets now go to the lane. Those in the old topic stay there.',
  'write-both': 'Each new reset is now written to both topics.',
  'new-group': 'The old topic’s worker is back under a new group id, which has no commits.',
  'route-back': 'New resets go to the old topic again.',
  stop: 'Nobody reads the lane now.',
};

const HARM_WORDS = {
  lost: 'lost',
  repeated: 'sent twice',
  stranded: 'left in a topic that nobody reads',
};

function outcomeOf(state: RolloutState): string {
  const told = HARMS.filter((harm) => countFate(state, harm) > 0).map(
    (harm) => `${plural(countFate(state, harm), 'mail')} ${HARM_WORDS[harm]}`,
  );
  if (told.length === 0) return 'Every mail was sent, and none of them twice.';
  const isHidden = totalLag(state.old) === 0 && totalLag(state.lane) === 0;
  return `It ended with ${told.join(', and ')}.${isHidden ? ' Both lags are zero.' : ''}`;
}

export function narrate(state: RolloutState, steps: Step[]): Narration {
  if (state.isFinished) return { happening: outcomeOf(state) };
  const step = steps[state.takenAfter.length - 1];
  return {
    happening: step
      ? EFFECTS[step]
      : 'All mail is in one topic, and each reset waits behind the newsletters.',
  };
}
