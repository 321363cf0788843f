import { exec } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, test } from 'vitest';
import { finishedDir } from '@/lib/course/workers';
import { EXERCISE_NAMES } from '@/lib/lab/check/exercises';
import { LANGUAGE_NAMES, LANGUAGES } from '@/lib/lab/check/languages';
import { course, expectVerdict } from '../check/harness';
import { check } from '../support/checks';
import { setUpOtherClients } from '../support/other-clients';
import { CLI, Product, ROOT } from '../support/product';
import { OTHER_DESIGNS } from '../support/worker-designs';

const shell = (command, cwd) => promisify(exec)(command, { cwd });
const scratchDir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
afterAll(() => rmSync(scratchDir, { recursive: true }));

/** The finished workers run as they would be shipped. The naive ones run as their README says. */
const SHIPPED = {
  java: { setUp: 'mvn -q package', command: 'java -jar target/worker.jar' },
  go: { setUp: 'go build', command: './worker' },
  python: LANGUAGES.python,
};

// Builds take both cores, so they are done before any check begins.
const otherClient = await setUpOtherClients();
const workers = { naive: {}, finished: {} };
for (const language of LANGUAGE_NAMES) {
  const cwd = join(scratchDir, `naive-${language}`);
  await new Product({ command: [process.execPath, CLI, 'new', cwd, '--lang', language] }).exited;
  await shell(LANGUAGES[language].setUp, cwd);
  workers.naive[language] = { cwd, command: LANGUAGES[language].command.split(' ') };
}
for (const [language, { setUp, command }] of Object.entries(SHIPPED)) {
  const cwd = join(scratchDir, language);
  cpSync(join(ROOT, finishedDir(language)), cwd, { recursive: true });
  await shell(setUp, cwd);
  workers.finished[language] = { cwd, command: command.split(' ') };
}

describe.concurrent('in other languages', () => {
  test.for(Object.keys(SHIPPED))(
    'the finished %s worker passes all six',
    async (language, { expect }) => {
      const { exercises, printed } = await check(course, null, workers.finished[language]);
      expect(
        exercises.map(({ outcome }) => outcome),
        printed,
      ).toEqual(EXERCISE_NAMES.map(() => 'pass'));
    },
  );

  test.for(LANGUAGE_NAMES)(
    'the naive %s worker runs, and fails the first exercise',
    async (language, { expect }) => {
      await expectVerdict(expect, null, workers.naive[language], 'urgent-passes');
    },
  );

  test.for(OTHER_DESIGNS)(
    '$name gets $verdict in $exercise',
    async ({ exercise, name, verdict }, { expect }) => {
      await expectVerdict(expect, exercise, otherClient(name), verdict);
    },
  );
});
