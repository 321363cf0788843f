/** A group with no commit starts at one end of the log. `written` is what the log holds by then. */
export function skippedAtStart(written: number, isFromBeginning: boolean): number {
  return isFromBeginning ? 0 : Math.max(0, written);
}
