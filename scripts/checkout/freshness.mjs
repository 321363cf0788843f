import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.mjs';

/**
 * @param {string} path relative to the checkout
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return path.endsWith('.test.ts') ? [] : [path];
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Does `work` unless it last finished with the same inputs. Contents decide, not dates,
 * because switching branches changes dates.
 *
 * @param {{ stamp: string, inputs: string[] }} paths relative to the checkout
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function whenStale({ stamp, inputs }, work) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  const digest = hash.digest('hex');
  const stampFile = join(ROOT, stamp);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === digest) return;

  rmSync(stampFile, { force: true });
  await work();
  writeFileSync(stampFile, digest);
}
