import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { homeDirIn } from '../broker/distribution';
import { findJava, MissingProgram, requireMaven } from '../broker/prerequisites';
import type { Config } from '../config/config';

/** Asks whether to install what Kafka needs. Whatever comes of that, the course then starts. */
export async function offerToInstall({ cacheDir }: Config): Promise<void> {
  const checks = existsSync(homeDirIn(cacheDir)) ? [findJava()] : [findJava(), requireMaven()];
  const outcomes = await Promise.all(checks.map((check) => check.catch((error: unknown) => error)));
  const problems = outcomes.flatMap((error) =>
    error instanceof MissingProgram ? error.problem : [],
  );
  const commands = problems.flatMap(({ command }) => command ?? []);
  if (commands.length === 0) return;
  // Both operators bind from the left, so Maven follows whichever release of Java was installed.
  const command = commands.join(' && ');
  console.log(`! ${problems.map(({ reason }) => reason).join(' ')}\n\n    ${command}\n`);
  process.stdout.write('Run this now? [y/N] ');
  // Without an output, Ctrl-C stays a signal, and ends the command as it does at any other time.
  const lines = createInterface({ input: process.stdin });
  const [answer = ''] = (await Promise.race([
    once(lines, 'line'),
    once(lines, 'close'),
  ])) as string[];
  lines.close();
  if (/^y(es)?$/i.test(answer.trim())) spawnSync('/bin/sh', ['-c', command], { stdio: 'inherit' });
}
