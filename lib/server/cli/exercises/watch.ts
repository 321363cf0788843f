import { once } from 'node:events';
import { basename, extname, relative } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';

/** What builds and package managers write. Dot folders are passed over too. */
const GENERATED_FOLDERS = [
  'node_modules',
  'target',
  'build',
  'dist',
  'out',
  'bin',
  'obj',
  'vendor',
  'venv',
  '__pycache__',
];
/** What a worker or a compiler may write while it runs, which must not set off the next check. */
const GENERATED_FILE =
  /^(|\.(log|out|jsonl|pid|lock|tmp|db|sqlite3?|class|jar|pyc|o|exe|swp))$|[~-]/;
/** An editor saves in several steps, and a formatter often follows. */
const SETTLING_MS = 200;
/** A change cuts only so many checks short in a row, so that one of them always reaches a verdict. */
const MAX_RESTARTS = { unknown: 1, reader: 5 };

/**
 * Tells of the reader's edits under a folder. Nothing says who wrote a file, so it goes by time: what
 * changes between checks is the reader's, and what appears during one, or changes in two running, is the worker's.
 */
export class SourceWatch {
  private readonly writers = new Map<string, 'reader' | 'worker'>();
  /** Files that were already there, and that this check has been the first to take for the worker's. */
  private newlyDoubted: string[] = [];
  private checkEndedAt = 0;
  private restartsInARow = 0;
  private settling: NodeJS.Timeout | undefined;

  private constructor(
    private readonly watcher: FSWatcher,
    private readonly onEdit: (file: string) => void,
  ) {}

  static async start(dir: string, onEdit: (file: string) => void): Promise<SourceWatch> {
    const watcher = watch(dir, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
      alwaysStat: true,
      ignored: (path) =>
        path !== dir &&
        (basename(path).startsWith('.') || GENERATED_FOLDERS.includes(basename(path))),
    });
    const sources = new SourceWatch(watcher, onEdit);
    watcher.on('all', (event, path, stats) => {
      // An event can come after the check has ended, so the file's own time decides.
      if (stats?.isFile() && !GENERATED_FILE.test(extname(path)))
        sources.note(relative(dir, path), event === 'add', stats.mtimeMs);
    });
    await once(watcher, 'ready');
    return sources;
  }

  beginCheck(): void {
    this.checkEndedAt = Infinity;
  }

  /** Returns the files whose change may have been an edit, and was passed over. */
  endCheck({ wasCutShort }: { wasCutShort: boolean }): string[] {
    this.checkEndedAt = Date.now();
    this.restartsInARow = wasCutShort ? this.restartsInARow + 1 : 0;
    return wasCutShort ? [] : this.newlyDoubted.splice(0);
  }

  close(): Promise<void> {
    return this.watcher.close();
  }

  private note(file: string, isNew: boolean, writtenAt: number): void {
    const writer = this.writers.get(file);
    if (writtenAt > this.checkEndedAt) this.writers.set(file, 'reader');
    else if (isNew && !writer) this.writers.set(file, 'worker');
    else if (writer !== 'worker' && this.restartsInARow >= MAX_RESTARTS[writer ?? 'unknown']) {
      this.writers.set(file, 'worker');
      this.newlyDoubted.push(file);
    }
    if (this.writers.get(file) === 'worker') return;
    clearTimeout(this.settling);
    this.settling = setTimeout(this.onEdit, SETTLING_MS, file);
  }
}
