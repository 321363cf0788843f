import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { shellWord } from '../process/shell';

/** The bundle lies in `dist/server`. */
export const PACKAGE_DIR = resolve(import.meta.dirname, '../..');

/** How this reader can run `kafka-lanes` from any folder. A clone has not put it on the path. */
export function programAsTyped(): string {
  const isClone = existsSync(join(PACKAGE_DIR, 'scripts/start.mjs'));
  return isClone ? `npm --prefix ${shellWord(PACKAGE_DIR)} start --` : 'kafka-lanes';
}
