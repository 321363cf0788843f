import { once } from 'node:events';
import { basename, extname, relative } from 'node:path';
import { watch } from 'chokidar';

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

/** Tells of each change to a source file under `dir`. Resolves with a function that stops that. */
export async function watchSources(
  dir: string,
  onChange: (file: string) => void,
): Promise<() => Promise<void>> {
  const watcher = watch(dir, {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    followSymlinks: false,
    ignored: (path) =>
      path !== dir &&
      (basename(path).startsWith('.') || GENERATED_FOLDERS.includes(basename(path))),
  });
  let settling: NodeJS.Timeout | undefined;
  watcher.on('all', (_event, path) => {
    if (GENERATED_FILE.test(extname(path))) return;
    clearTimeout(settling);
    settling = setTimeout(onChange, SETTLING_MS, relative(dir, path));
  });
  await once(watcher, 'ready');
  return () => watcher.close();
}
