import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';

const waiting: (() => void)[] = [];

function releaseNext(): void {
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(releaseNext);
}

/**
 * Resolves in a turn of the event loop that no other caller gets. A fast worker wakes to a whole
 * handful of mail, and sixty of those in one turn would hold up every reader's network traffic.
 */
export function ownTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(releaseNext);
  });
}

const oneAtATime = pLimit(1);

/** Resolves `gapMs` before the next caller's. Costly steps, such as a dozen connections, must not come in a lump. */
export function spacedTurn(gapMs: number): Promise<void> {
  return new Promise((resolve) => void oneAtATime(() => (resolve(), delay(gapMs))));
}
