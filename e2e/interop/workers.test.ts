import { exec } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, test } from 'vitest';
import { LANGUAGE_NAMES, LANGUAGES } from '@/lib/check/languages';
import { expectVerdict } from '../check/harness';
import { setUpOtherClients } from '../support/other-clients';
import { CLI, Product } from '../support/product';
import { OTHER_DESIGNS } from '../support/worker-designs';

const shell = (command, cwd) => promisify(exec)(command, { cwd });
const scratchDir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
afterAll(() => rmSync(scratchDir, { recursive: true }));

// Builds take both cores, so they are done before any check begins.
const otherClient = await setUpOtherClients();
const naiveWorkers = {};
for (const language of LANGUAGE_NAMES) {
  const cwd = join(scratchDir, `naive-${language}`);
  await new Product({ command: [process.execPath, CLI, 'new', cwd, '--lang', language] }).exited;
  await shell(LANGUAGES[language].setUp, cwd);
  naiveWorkers[language] = { cwd, command: LANGUAGES[language].command.split(' ') };
}

describe.concurrent('in other languages', () => {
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
