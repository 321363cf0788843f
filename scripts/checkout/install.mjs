import { whenStale } from './freshness.mjs';
import { runOrExit } from './run.mjs';

const PACKAGES = { stamp: 'node_modules/.kafka-lanes-stamp', inputs: ['package-lock.json'] };

/** @returns {Promise<void>} */
export function ensureInstalled() {
  return whenStale(PACKAGES, async () => {
    console.error('… Installing packages');
    await runOrExit(['npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
      isProgress: true,
    });
  });
}

/**
 * Notes an install that npm itself has just made, so that the next start does not repeat it.
 *
 * @returns {Promise<void>}
 */
export function markInstalled() {
  return whenStale(PACKAGES, () => Promise.resolve());
}
