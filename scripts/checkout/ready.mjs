import { join } from 'node:path';
import { ensureInstalled } from './install.mjs';
import { ROOT, runOrExit } from './run.mjs';

/**
 * Installs and builds whatever is missing or stale. The build has its own process, so that
 * none of its tools stay in the launcher's memory.
 *
 * @param {string[]} [buildArgs]
 * @returns {Promise<void>}
 */
export async function ensureReady(buildArgs = []) {
  await ensureInstalled();
  await runOrExit([process.execPath, join(ROOT, 'scripts/build.mjs'), ...buildArgs]);
}

/**
 * npm passes on the signals it can catch. If it is killed outright, this process must notice.
 *
 * @returns {void}
 */
export function stopWithParent() {
  const parentPid = process.ppid;
  setInterval(() => {
    if (process.ppid !== parentPid) process.kill(process.pid, 'SIGTERM');
  }, 250).unref();
}

/**
 * Hands this process over to the `kafka-lanes` command.
 *
 * @returns {Promise<void>}
 */
export async function runCommand() {
  await import(new URL('../../dist/server/cli.js', import.meta.url).href);
}
