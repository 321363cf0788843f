import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '../process/owned-folders';

/** How a checker finds a course that runs on this machine. */
export interface Announcement {
  url: string;
  /** Only its owner can read the file, so nobody else can put a report on the page. */
  token: string;
  /** Null on a site that may have other readers. */
  progressDir: string | null;
}

const folderIn = (cacheDir: string): string => join(cacheDir, 'running');

/** The file lasts until this process exits. */
export function announce(cacheDir: string, announcement: Announcement): void {
  const file = join(folderIn(cacheDir), `${process.pid}.json`);
  try {
    mkdirSync(folderIn(cacheDir), { recursive: true });
    writeFileSync(file, JSON.stringify(announcement), { mode: 0o600 });
    process.once('exit', () => rmSync(file, { force: true }));
  } catch {
    // The lab server reports a cache that cannot be written, and a checker starts a broker of its own.
  }
}

function readIfRunning(dir: string, name: string): Announcement[] {
  try {
    if (isAlive(parseInt(name)))
      return [JSON.parse(readFileSync(join(dir, name), 'utf8')) as Announcement];
    rmSync(join(dir, name));
  } catch {
    // It is another user's, or its course is just starting or stopping.
  }
  return [];
}

export function readAnnouncements(cacheDir: string): Announcement[] {
  const dir = folderIn(cacheDir);
  try {
    return readdirSync(dir).flatMap((name) => readIfRunning(dir, name));
  } catch {
    return [];
  }
}
