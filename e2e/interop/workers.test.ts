import { exec } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, test } from 'vitest';
import { EXERCISE_NAMES } from '@/lib/check/exercises';
import { LANGUAGE_NAMES, LANGUAGES } from '@/lib/check/languages';
import { WORKERS_DIR } from '@/lib/course/workers';
import { expectVerdict } from '../check/harness';
import { setUpOtherClients } from '../support/other-clients';
import { CLI, Product, ROOT } from '../support/product';
import { OTHER_DESIGNS } from '../support/worker-designs';

const shell = (command, cwd) => promisify(exec)(command, { cwd });
const scratchDir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
afterAll(() => rmSync(scratchDir, { recursive: true }));

const SOLVED_LANGUAGES = LANGUAGE_NAMES.filter((language) => language !== 'typescript');
const GO_FAULTS = [
  { missing: 'AllowRebalance', replacement: '', verdict: 'keeps-sending' },
  { missing: 'CloseAllowingRebalance', replacement: 'client.Close()', verdict: 'stops-when-told' },
];
/** All the exercises in a row take minutes, and a JVM is started many times in them. */
const ALL_EXERCISES_TIMEOUT_MS = 900_000;

async function buildSolved(language, name, edit = (source) => source) {
  const { source, setUp, command } = LANGUAGES[language];
  const cwd = join(scratchDir, name);
  cpSync(join(ROOT, WORKERS_DIR, language, 'solved'), cwd, { recursive: true });
  const original = readFileSync(join(cwd, source), 'utf8');
  const edited = edit(original);
  writeFileSync(join(cwd, source), edited);
  await shell(setUp, cwd);
  return { cwd, command: command.split(' '), isEdited: edited !== original };
}

// Builds take both cores, so they are done before any check begins.
const otherClient = await setUpOtherClients();
const naiveWorkers = {};
for (const language of LANGUAGE_NAMES) {
  const cwd = join(scratchDir, `naive-${language}`);
  await new Product({ command: [process.execPath, CLI, 'new', cwd, '--lang', language] }).exited;
  await shell(LANGUAGES[language].setUp, cwd);
  naiveWorkers[language] = { cwd, command: LANGUAGES[language].command.split(' ') };
}
const solvedWorkers = {};
for (const language of SOLVED_LANGUAGES)
  solvedWorkers[language] = await buildSolved(language, `solved-${language}`);
const faultyGoWorkers = {};
for (const { missing, replacement } of GO_FAULTS) {
  faultyGoWorkers[missing] = await buildSolved('go', `go-without-${missing}`, (source) =>
    source.replace(`client.${missing}()`, replacement),
  );
}

describe.concurrent('in other languages', () => {
  test.for(SOLVED_LANGUAGES)(
    'the solved %s worker passes every exercise',
    { timeout: ALL_EXERCISES_TIMEOUT_MS },
    async (language, { expect }) => {
      const last = await expectVerdict(expect, null, solvedWorkers[language], 'pass');
      expect(last.exercise).toBe(EXERCISE_NAMES.at(-1));
    },
  );

  test.for(GO_FAULTS)(
    'the solved Go worker without $missing fails deploy-safely, and is told of that call',
    async ({ missing, verdict }, { expect }) => {
      const worker = faultyGoWorkers[missing];
      expect(worker.isEdited).toBe(true);
      const { cause } = await expectVerdict(expect, 'deploy-safely', worker, verdict);
      expect(cause).toMatch(new RegExp(`\\b${missing}\\b`));
    },
  );

  test.for(LANGUAGE_NAMES)(
    'the naive %s worker runs, and fails the first exercise',
    async (language, { expect }) => {
      await expectVerdict(expect, null, naiveWorkers[language], 'urgent-passes');
    },
  );

  test.for(OTHER_DESIGNS)(
    '$name gets $verdict in $exercise',
    async ({ exercise, name, verdict }, { expect }) => {
      await expectVerdict(expect, exercise, otherClient(name), verdict);
    },
  );
});
