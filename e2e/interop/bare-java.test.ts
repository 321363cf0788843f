import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { labOf } from '../support/course';
import { processTree } from '../support/processes';
import { Product } from '../support/product';
import { RunClient } from '../support/run-client';

const run = promisify(execFile);

test('the Java worker is compiled and run by a runtime that has no compiler', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const JAVA_HOME = join(dir, 'runtime');
  await run('jlink', ['--add-modules', 'java.se,jdk.unsupported', '--output', JAVA_HOME]);
  const { stdout } = await run(join(JAVA_HOME, 'bin/java'), ['--list-modules']);
  expect(stdout).not.toContain('jdk.compiler');

  const product = new Product({ env: { JAVA_HOME } });
  onTestFinished(() => product.pressCtrlC());
  const lab = await RunClient.start((await product.ready()).url, labOf('share-stuck').scenario);
  const commands = processTree(product.pid).map(({ command }) => command);
  expect(commands).toContainEqual(expect.stringMatching(/^\S+runtime\/bin\/java .* Worker$/));
  await lab.until((_state, { tasksDone }) => tasksDone.includes('dead-lettered'));
});
