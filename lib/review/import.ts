import type { ProgressEvent } from './events';
import { parseLog } from './log';

/** A browser stores about 5 MB, and an editor's indentation can double that. */
export const MAX_IMPORT_MB = 20;

const CAUSES = {
  newer: 'It comes from a newer version of the course. Update the course, then import it.',
  'not-json': 'It is not JSON, or it was cut off.',
  'not-a-log': 'It is not a progress file: those have a version and a list of events.',
  'bad-events': 'Some of its events are damaged.',
};

/** All of a file or none of it, so that a refused import changes nothing. */
export function readImport(text: string): { events: ProgressEvent[] } | { error: string } {
  if (text.trim() === '') return { error: 'It is empty.' };
  const { condition, events } = parseLog(text);
  return condition === 'whole' ? { events } : { error: CAUSES[condition] };
}
