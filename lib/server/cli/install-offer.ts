import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { homeDirIn } from '../broker/distribution';
import { findJava, MissingProgram, requireMaven } from '../broker/prerequisites';
import type { Config } from '../config/config';

async function missingPrograms({ cacheDir }: Config): Promise<MissingProgram[]> {
  const checks = [findJava(), existsSync(homeDirIn(cacheDir)) ? null : requireMaven()];
  return (await Promise.allSettled(checks.map((check) => Promise.resolve(check)))).flatMap(
    (outcome) =>
      outcome.status === 'rejected' && outcome.reason instanceof MissingProgram
        ? outcome.reason
        : [],
  );
}

/** Asks whether to install what Kafka needs. Whatever comes of that, the course then starts. */
export async function offerToInstall(config: Config): Promise<void> {
  const problems = (await missingPrograms(config)).map(({ problem }) => problem);
  const commands = problems.flatMap(({ command }) => command ?? []);
  if (commands.length === 0) return;
  // Both operators bind from the left, so Maven follows whichever release of Java was installed.
  const command = commands.join(' && ');
  console.log(`! ${problems.map(({ reason }) => reason).join(' ')}\n\n    ${command}\n`);
  // Without `terminal`, Ctrl-C stays a signal, and ends the command as it does at any other time.
  const prompt = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
  const answer = await new Promise<string>((resolve) => {
    void prompt
      .once('close', () => resolve(''))
      .question('Run this now? [y/N] ')
      .then(resolve);
  });
  prompt.close();
  if (/^y(es)?$/i.test(answer.trim())) spawnSync('/bin/sh', ['-c', command], { stdio: 'inherit' });
}
