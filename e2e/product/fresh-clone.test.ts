import { execFile, execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { ROOT } from '../support/product';
import { expectNothingLeftAfter, expectTheDemo, launch } from './harness';

const workDir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
const clone = join(workDir, 'clone');
const LESSON = 'content/lessons/07-priority-lanes/lesson.mdx';
const lessonText = readFileSync(join(ROOT, LESSON), 'utf8');

// The settings of the npm that runs these tests, such as its folder, must not reach the inner ones.
const env = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) =>
      /^npm_(config_(local_)?prefix|package|lifecycle|command)|^NODE_ENV$/.test(name),
    )
    .map((name) => [name, undefined]),
);
const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } });
const npm = (...args) => launch({ command: ['npm', ...args], cwd: clone, env });

function appendToLesson(text) {
  writeFileSync(join(clone, LESSON), `${lessonText}\n${text}\n`);
  onTestFinished(() => writeFileSync(join(clone, LESSON), lessonText));
}

async function installElsewhere(name, source) {
  const dir = join(workDir, name);
  mkdirSync(dir);
  await run(dir, 'npm', 'install', '--prefix', dir, '--prefer-offline', '--no-audit', source);
  return launch({ command: [join(dir, 'node_modules/.bin/kafka-lanes')], cwd: workDir, env });
}

// A copy of the working tree, so that changes are tested before they are committed.
beforeAll(async () => {
  const files = execFileSync('git', ['ls-files', '-co', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  for (const file of files.trim().split('\n')) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  }
  const identity = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  await run(clone, 'git', 'init');
  await run(clone, 'git', 'add', '.');
  await run(clone, 'git', ...identity, 'commit', '-m', 'copy');
});
afterAll(() => rmSync(workDir, { recursive: true, force: true }));

test('npm start alone installs, builds and runs the demo, and a second start does neither', async () => {
  const first = npm('start');
  await expectTheDemo(first);
  expect(first.output).toMatch(/Installing packages[^]*Building the site/);
  expect((await run(clone, 'git', 'status', '--porcelain')).stdout).toBe('');
  await expectNothingLeftAfter(first, () => process.kill(first.pid, 'SIGKILL'));

  const second = npm('start');
  await second.ready();
  expect(second.output).not.toMatch(/Installing|Building|Downloading/);
});

test('the command from an npm pack tarball runs the demo', async () => {
  await run(clone, 'npm', 'pack', '--pack-destination', workDir);
  const tarball = join(workDir, `kafka-lanes-${manifest.version}.tgz`);
  await expectTheDemo(await installElsewhere('from-tarball', tarball));
});

test('the command from a git URL runs the demo', async () => {
  await expectTheDemo(await installElsewhere('from-git', `git+file://${clone}`));
});

test('a mistake in a lesson fails the build with its file and line', async () => {
  appendToLesson('[gone](/lessons/nowhere)');
  const product = npm('start');
  expect(await product.exited).toBe(1);
  expect(product.output).toContain(`${LESSON}:${lessonText.split('\n').length + 1}: dead link`);
});

test('npm run dev runs the demo and shows an edit without a restart', async () => {
  const product = npm('run', 'dev');
  await expectTheDemo(product);
  appendToLesson('A freshly written sentence.');
  const page = `${await product.url()}/lessons/priority-lanes`;
  await expect
    .poll(async () => (await fetch(page)).text())
    .toContain('A freshly written sentence.');
  await expectNothingLeftAfter(product, () => product.pressCtrlC());
  expect((await run(clone, 'git', 'status', '--porcelain')).stdout).toBe(` M ${LESSON}\n`);
});
