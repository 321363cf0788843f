import { statfs } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { SetupError } from '../errors';

export const MB_TO_DOWNLOAD = 55;
/** Room for a broker and a lesson's backlog. */
export const MB_TO_START = 20;
/** A backlog writes less than this between two looks, so the course notices before Kafka does. */
const MB_TO_GO_ON = 8;
const LOOK_EVERY_MS = 250;

const REMEDIES = {
  records:
    'Free some space there, or start the course with TMPDIR set to a folder on another disk.',
  download: 'Free some space there, or set KAFKA_LANES_CACHE_DIR to a folder on another disk.',
};

type Purpose = keyof typeof REMEDIES;

/** Looking again is cheap, so the course keeps doing so. */
export class DiskFull extends SetupError {
  constructor(purpose: Purpose, detail: string) {
    super({ reason: `The disk is full: ${detail}`, remedy: REMEDIES[purpose] });
  }
}

/** A user's quota does not show as a lack of free space, but only in the errors that it causes. */
export function tellsOfFullDisk(text: string): boolean {
  return /ENOSPC|EDQUOT|No space left on device|Dis[ck] quota exceeded/i.test(text);
}

async function freeMb(dir: string): Promise<number> {
  // A folder that cannot be measured is given the benefit of the doubt: using it will tell.
  const disk = await statfs(dir).catch(() => null);
  if (!disk || disk.blocks === 0) return Infinity;
  return disk.files > 0 && disk.ffree === 0 ? 0 : (disk.bavail * disk.bsize) / 1e6;
}

export async function requireRoom(purpose: Purpose, dir: string, neededMb: number): Promise<void> {
  if ((await freeMb(dir)) < neededMb)
    throw new DiskFull(purpose, `Kafka needs ${neededMb} MB free in ${dir}, for its ${purpose}.`);
}

/** Resolves once the disk is all but full, or `signal` has aborted. */
export async function untilFull(dir: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && (await freeMb(dir)) >= MB_TO_GO_ON) await delay(LOOK_EVERY_MS);
}
