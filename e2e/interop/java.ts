import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { classPath, homeDirIn } from '@/lib/server/broker/distribution';
import { readConfig } from '@/lib/server/config/config';

/** Runs a source file of this folder on Kafka's own jars, and returns what it printed. */
export function java(source, args, input) {
  const jars = classPath(homeDirIn(readConfig().cacheDir));
  return execFileSync('java', ['-cp', jars, join(import.meta.dirname, source), ...args], {
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    timeout: 120_000,
  });
}
