import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES } from '@/lib/check/languages';
import { check, launchChecker, solution } from '../support/checks';
import { CLI, Product } from '../support/product';
import { course, namesUnder, onTestFinished } from './harness';

const following = async (headers) =>
  (await fetch(`${course.url}/api/check?exercise=free-the-reset`, { headers })).json();
const progressFile = join(course.dataHome, 'kafka-lanes/progress.json');

function emptyFolder() {
  const dir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

async function runNew(cwd, ...args) {
  const command = new Product({ command: [process.execPath, CLI, 'new', ...args], cwd });
  return { exitCode: await command.exited, output: command.output };
}

// These run in turn, because the page follows one check at a time and they share a progress file.
test('the naive worker fails, with the rule, one mail’s story, the cause and the lesson', async () => {
  const { command, cwd } = solution(0);
  const checker = launchChecker(course, ['--', ...command], { cwd });
  expect(await checker.exited).toBe(1);
  expect(checker.output).toMatch(
    /Failed the rule “At most 60 bulk mails[^]*is stored at offset \d+ of urgent[^]*still waits[^]*Likely cause[^]*its own consumer[^]*\/lessons\/priority-lanes#/,
  );
  expect(checker.output).not.toContain('Exercise 2');
  expect((await following()).report.verdict.rule).toBe('urgent-passes');
  expect(existsSync(progressFile)).toBe(false);
});

test('the first solution passes, is saved once, and leaves nothing on the broker', async () => {
  for (let round = 0; round < 2; round += 1)
    expect(await check(course, 'free-the-reset', solution(1))).toMatchObject({
      exitCode: 0,
      outcome: 'pass',
    });
  expect(JSON.parse(readFileSync(progressFile, 'utf8')).events).toMatchObject([
    { type: 'task', labId: 'exercise-free-the-reset', taskId: 'passed' },
  ]);
  expect(await namesUnder('check-')).toEqual([]);
  expect((await following()).report.verdict.outcome).toBe('pass');
  expect(await following({ 'X-Forwarded-For': '127.0.0.1' })).toEqual({
    canFollow: false,
    program: 'kafka-lanes',
    report: null,
  });
});

test('only the checker can report a check', async () => {
  const body = JSON.stringify({ exercise: 'deploy-safely', verdict: { outcome: 'pass' } });
  const response = await fetch(`${course.url}/api/check`, {
    method: 'POST',
    body,
    headers: { 'X-Check-Token': 'guess' },
  });
  expect(response.status).toBe(403);
});

test.each([
  [['1', '--', 'no-such-program'], /There is no command “no-such-program”/],
  [['Free the Reset', '--', 'node worker.js'], /without quotes/],
  [['free-the-reset'], /then --, then the command/],
  [['free-the-reset', 'node', 'worker.js'], /then --, then the command/],
  [['seven', '--', 'true'], /no exercise “seven”. They are: free-the-reset, /],
  [['--jsno', '--', 'true'], /unknown option/],
])('check %j cannot judge, and says why', async (args, message) => {
  const checker = launchChecker(course, ['--json', ...args]);
  expect(await checker.exited).toBe(2);
  expect(JSON.parse(checker.stdout)).toMatchObject({
    outcome: 'unjudged',
    reason: expect.stringMatching(message),
  });
});

test.each(Object.entries(LANGUAGES))(
  'new writes a %s worker with its README',
  async (language, { source, command }) => {
    const cwd = emptyFolder();
    expect(await runNew(cwd, 'a/b', '--lang', language.toUpperCase())).toMatchObject({
      exitCode: 0,
    });
    expect(readFileSync(join(cwd, 'a/b', source), 'utf8')).toContain('PROVIDER_URL');
    expect(readFileSync(join(cwd, 'a/b/README.md'), 'utf8')).toContain(`-- ${command}\n`);
  },
);

test('new writes nothing if one of its files exists', async () => {
  const cwd = emptyFolder();
  mkdirSync(join(cwd, 'mine'));
  writeFileSync(join(cwd, 'mine/README.md'), 'Mine');
  expect(await runNew(cwd, 'mine', '--lang', 'go')).toEqual({
    exitCode: 1,
    output: expect.stringMatching(/Nothing was written.*README\.md/),
  });
  expect(readdirSync(join(cwd, 'mine'))).toEqual(['README.md']);
  expect(readFileSync(join(cwd, 'mine/README.md'), 'utf8')).toBe('Mine');
  expect((await runNew(cwd, 'other', '--lang', 'rust')).output).toMatch(/no starter in “rust”/);
});
