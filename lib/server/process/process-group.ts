import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isAlive } from './owned-folders';

const LOOK_EVERY_MS = 50;

function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

/** Reaches the worker behind `sh`, `npm start`, `go run` or `mvn`, which do not all pass a signal on. */
export function signalGroup(groupId: number, signal: NodeJS.Signals): void {
  sendSignal(-groupId, signal);
}

/** The processes for which a file of theirs in /proc passes a test. Only Linux has any. */
function pidsWhere(file: string, test: (text: string) => boolean): string[] {
  return (process.platform === 'linux' ? readdirSync('/proc') : []).filter((pid) => {
    try {
      return /^\d+$/.test(pid) && test(readFileSync(`/proc/${pid}/${file}`, 'utf8'));
    } catch {
      // The process has ended, or is another user's.
      return false;
    }
  });
}

/** Reaches what has left its group, by a variable that it inherited. Returns whether there was any. */
export function killProcessesWith(variable: string): boolean {
  const pids = pidsWhere('environ', (text) => text.split('\0').includes(variable));
  for (const pid of pids) sendSignal(Number(pid), 'SIGKILL');
  return pids.length > 0;
}

/** In a container whose first process reaps no orphans, the dead stay in their group for ever. */
function hasRunningMember(groupId: number): boolean {
  if (!isAlive(-groupId)) return false;
  if (process.platform !== 'linux') return true;
  const isRunningInGroup = (stat: string): boolean => {
    const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return Number(group) === groupId && state !== 'Z';
  };
  return pidsWhere('stat', isRunningInGroup).length > 0;
}

export async function untilGroupIsEmpty(groupId: number): Promise<void> {
  while (hasRunningMember(groupId)) await delay(LOOK_EVERY_MS);
}
