import { agreeing, capitalise, formatCount, formatDuration, UNKNOWN } from '@/lib/lab/format';
import type { LanesSettings } from '@/lib/lab/lanes/definition';
import type { DesignState } from '@/lib/lab/lanes/state';

/** Below this, a reset caught waiting in a frame is merely passing through. */
export const NOTICEABLE_WAIT_MS = 300;

export interface Headline {
  subject: string;
  figure: string;
  note: string;
}

/** "password reset", from "a password reset". */
export function urgentNoun({ oneUrgent }: LanesSettings['nouns']): string {
  return oneUrgent.replace(/^an? /i, '');
}

export function disturbanceOf({ followed, bulk }: DesignState): string | undefined {
  return followed?.disturbance ?? bulk.disturbance;
}

/** The one large figure of a design: the reader's own reset if there is one, else the trickle. */
export function headlineOf(
  state: DesignState | null,
  { nouns }: LanesSettings,
  isRecorded: boolean,
): Headline {
  const subject = capitalise(nouns.urgent);
  if (!state) return { subject, figure: UNKNOWN, note: 'not measured yet' };

  const { followed, urgent } = state;
  if (followed) {
    const note = followed.isSent
      ? `sent; ${formatCount(followed.aheadAtFirst)} ${agreeing(followed.aheadAtFirst, 'was', 'were')} ahead`
      : `waiting; ${formatCount(followed.aheadNow)} ahead`;
    return {
      subject: `${isRecorded ? 'Marked' : 'Your'} ${urgentNoun(nouns)}`,
      figure: formatDuration(followed.waitMs),
      note,
    };
  }
  if ((urgent.oldestWaitingMs ?? 0) > NOTICEABLE_WAIT_MS) {
    return {
      subject,
      figure: formatDuration(urgent.oldestWaitingMs),
      note: 'the oldest, still waiting',
    };
  }
  const note = urgent.recent ? 'median wait, last 5 s' : 'none in the last 5 s';
  return { subject, figure: formatDuration(urgent.recent?.p50Ms), note };
}
