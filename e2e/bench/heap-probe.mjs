import { writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

// Preloaded by the benchmark. On SIGUSR2 it collects the garbage and reports what is left.
if (isMainThread) {
  setFlagsFromString('--expose-gc');
  process.on('SIGUSR2', () => {
    runInNewContext('gc')();
    writeFileSync(process.env.HEAP_REPORT_FILE ?? '', `${process.memoryUsage().heapUsed}\n`);
  });
}
