import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isAlive } from './owned-folders';

const LOOK_EVERY_MS = 50;

/** Reaches the worker behind `sh`, `npm start`, `go run` or `mvn`, which do not all pass a signal on. */
export function signalGroup(groupId: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-groupId, signal);
  } catch {
    // The group is empty already.
  }
}

function isRunningIn(groupId: number, pid: string): boolean {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return Number(group) === groupId && state !== 'Z';
  } catch {
    return false;
  }
}

/** In a container whose first process reaps no orphans, the dead stay in their group for ever. */
function hasRunningMember(groupId: number): boolean {
  if (!isAlive(-groupId)) return false;
  if (process.platform !== 'linux') return true;
  return readdirSync('/proc').some((name) => /^\d+$/.test(name) && isRunningIn(groupId, name));
}

export async function untilGroupIsEmpty(groupId: number): Promise<void> {
  while (hasRunningMember(groupId)) await delay(LOOK_EVERY_MS);
}
