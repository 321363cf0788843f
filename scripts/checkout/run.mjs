import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/**
 * Runs a command in the checkout, tied to the life of this process, and exits if it fails.
 *
 * @param {string[]} command
 * @param {{ env?: Record<string, string>, isProgress?: boolean }} [options]
 *   Progress goes to stderr, which keeps stdout for results.
 * @returns {Promise<void>}
 */
export async function runOrExit(command, { env = {}, isProgress = false } = {}) {
  const child = spawn('/bin/sh', [join(ROOT, 'lib/server/process/supervise.sh'), '', ...command], {
    cwd: ROOT,
    detached: true,
    stdio: ['pipe', isProgress ? 2 : 1, 2],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', ...env },
  });
  const [code] = await once(child, 'exit');
  if (code !== 0) process.exit(code ?? 1);
}

/**
 * @param {string} name
 * @returns {string}
 */
export function installedTool(name) {
  return join(ROOT, 'node_modules/.bin', name);
}
