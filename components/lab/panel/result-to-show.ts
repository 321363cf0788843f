import { notFair } from '@/lib/lab/format';
import type { Measurement } from '@/lib/lab/frame';

/**
 * The figure to set beside a guess, and what to say of it.
 *
 * @param saved the fair result of an earlier run, which an unfair one never displaces
 */
export function resultToShow(
  live: Measurement | undefined,
  saved: number | undefined,
): { value: number | undefined; note: string } {
  if (!live)
    return { value: saved, note: saved === undefined ? '' : 'Measured in an earlier run.' };
  if (!live.caveat) return { value: live.value, note: '' };
  if (saved !== undefined) return { value: saved, note: 'An earlier run. This one was unfair.' };
  if (live.isSettled) return { value: live.value, note: 'Disturbed. The conclusion stands.' };
  // A disturbance's cause is too long for this line, and stands under the picture.
  const note = live.isDisturbed ? 'Not a fair test. See why below.' : notFair(live.caveat);
  return { value: live.value, note };
}
