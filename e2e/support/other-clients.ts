import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { finishedDir } from '@/lib/course/workers';
import { classPath, homeDirIn } from '@/lib/server/broker/distribution';
import { readFolders } from '@/lib/server/config/config';
import type { WorkerToCheck } from './checks';
import { ROOT } from './product';

const run = promisify(execFile);
const DIR = join(ROOT, 'node_modules/.cache/other-clients');

/** Installs librdkafka and compiles the Java worker. Resolves with a way to start each of `OTHER_DESIGNS`. */
export async function setUpOtherClients(): Promise<(name: string) => WorkerToCheck> {
  const jars = classPath(homeDirIn(readFolders().cacheDir));
  await run('python3', ['-m', 'venv', DIR]);
  await run(join(DIR, 'bin/pip'), [
    'install',
    '-r',
    join(ROOT, finishedDir('python'), 'requirements.txt'),
  ]);
  await run('javac', [
    '-proc:none',
    '-cp',
    jars,
    '-d',
    DIR,
    join(ROOT, 'e2e/workers/AutoCommit.java'),
  ]);
  return (name) => ({
    command:
      name === 'java-auto-commit'
        ? [
            'java',
            '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
            '-cp',
            DIR + delimiter + jars,
            'AutoCommit',
          ]
        : [join(DIR, 'bin/python'), join(ROOT, 'e2e/workers/librdkafka_worker.py'), name],
  });
}
