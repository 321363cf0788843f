import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { isAlive } from '../process/owned-folders';

/** Twice as long as a run can last. By then a live process with that id is some other program. */
const ABANDONED_AFTER_MS = 2 * 3_600_000;

/** The scopes of this process that are still running, whichever journal noted them. */
const openScopes = new Set<string>();

interface Created {
  topics: string[];
  groupIds: string[];
}

/**
 * The exact names that this installation has made on an outside cluster, each noted before it is
 * made. Only what is noted here is ever swept up; nothing is judged by its prefix.
 */
export class Journal {
  private readonly dir: string;

  /** @param identity what sets this cluster and these rights apart from any others */
  constructor(cacheDir: string, identity: string[]) {
    // A process id means something only on its own machine.
    const name = createHash('sha256')
      .update(JSON.stringify([hostname(), ...identity]))
      .digest('hex');
    this.dir = join(cacheDir, 'created', name.slice(0, 16));
  }

  note(scope: string, created: Partial<Created>): void {
    openScopes.add(scope);
    mkdirSync(this.dir, { recursive: true });
    appendFileSync(this.fileOf(scope), `${JSON.stringify(created)}\n`);
  }

  /** A scope that could not delete everything leaves its entry for the next sweep. */
  async close(scope: string, { isClean }: { isClean: boolean }): Promise<void> {
    try {
      if (isClean) await rm(this.fileOf(scope), { force: true });
    } finally {
      openScopes.delete(scope);
    }
  }

  /** What no running scope owns, in this process or in any other. */
  leftovers(): Created & { forget: () => void } {
    mkdirSync(this.dir, { recursive: true });
    const files = readdirSync(this.dir)
      .filter((name) => {
        const [, pid, scope = ''] = /^(\d+)-(.+)\.jsonl$/.exec(name) ?? [];
        if (!pid) return false;
        if (Number(pid) === process.pid) return !openScopes.has(scope);
        const writtenAtMs =
          statSync(join(this.dir, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
        return !isAlive(Number(pid)) || Date.now() - writtenAtMs > ABANDONED_AFTER_MS;
      })
      .map((name) => join(this.dir, name));
    // A line that a crash cut short has no end, and what it names was never made.
    const entries = files
      .flatMap((file) => readFileSync(file, 'utf8').match(/^\{.*\}(?=\n)/gm) ?? [])
      .map((line) => JSON.parse(line) as Partial<Created>);
    return {
      topics: entries.flatMap(({ topics = [] }) => topics),
      groupIds: entries.flatMap(({ groupIds = [] }) => groupIds),
      forget: () => files.forEach((file) => rmSync(file, { force: true })),
    };
  }

  private fileOf(scope: string): string {
    return join(this.dir, `${process.pid}-${scope}.jsonl`);
  }
}
