import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Makes a folder named after this process, and removes any that a dead process left beside it. */
export async function createOwnedFolder(parentDir: string, label: string): Promise<string> {
  await mkdir(parentDir, { recursive: true });
  const ownedName = new RegExp(`^${label}-(\\d+)-\\w{6}$`);
  for (const name of await readdir(parentDir)) {
    const ownerPid = ownedName.exec(name)?.[1];
    if (ownerPid && !isAlive(Number(ownerPid))) {
      // Another user's leftovers cannot be removed, and are no reason to stop.
      await rm(join(parentDir, name), { recursive: true, force: true }).catch(() => undefined);
    }
  }
  return mkdtemp(join(parentDir, `${label}-${process.pid}-`));
}
