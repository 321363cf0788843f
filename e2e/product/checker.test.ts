import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { homeDirIn } from '@/lib/server/broker/distribution';
import { readFolders } from '@/lib/server/config/config';
import { course, namesOnBroker } from '../kafka/harness';
import { design, launchChecker } from '../support/checks';
import { processTree, runningProcesses } from '../support/processes';
import { ROOT } from '../support/product';
import { launch, machineWith } from './harness';

/** Longer than the checker allows, and too short for the course to give its broker up. */
const STALL_MS = 6_000;

function startChecker(args, options) {
  const checker = launchChecker(course, args, options);
  onTestFinished(() => checker.pressCtrlC());
  return checker;
}

/** A cache that has Kafka, and knows of no running course. */
function lonelyCache() {
  const { dir } = machineWith();
  symlinkSync(homeDirIn(readFolders().cacheDir), homeDirIn(dir));
  return dir;
}

const wrapped = (name) => ['sh', '-c', '"$@"; true', 'sh', ...design(name).command];

test.each([
  ['Ctrl-C', 'the course’s', (checker) => checker.pressCtrlC()],
  ['SIGKILL', 'the course’s', (checker) => process.kill(checker.pid, 'SIGKILL')],
  ['SIGKILL', 'its own', (checker) => process.kill(checker.pid, 'SIGKILL')],
])('%s of a checker on %s broker leaves no process, topic or group', async (_how, whose, end) => {
  const env = whose === 'its own' ? { KAFKA_LANES_CACHE_DIR: lonelyCache() } : {};
  const checker = startChecker(['survive-a-crash', '--', ...wrapped('two-groups')], { env });
  await checker.printed(/Holding the call/);
  const pids = processTree(checker.pid).map(({ pid }) => pid);
  expect(pids.length).toBeGreaterThanOrEqual(4);
  expect(await namesOnBroker()).toHaveLength(whose === 'its own' ? 0 : 6);

  await end(checker);
  await expect.poll(() => runningProcesses().filter(({ pid }) => pids.includes(pid))).toEqual([]);
  expect(await namesOnBroker()).toEqual([]);
});

test('a group under another prefix is deleted too', async () => {
  expect(await startChecker(['1', '--', ...design('other-group-prefix').command]).exited).toBe(1);
  expect(await namesOnBroker()).toEqual([]);
});

test('with no course it starts a broker, never uses an outside cluster, and keeps the course’s secrets', async () => {
  const cwd = machineWith().dir;
  writeFileSync(join(cwd, '.env'), 'KAFKA_SASL_USERNAME=hunter1\nKAFKA_FROM_THE_FILE=hunter2\n');
  const env = {
    KAFKA_LANES_CACHE_DIR: lonelyCache(),
    KAFKA_BROKERS: course.broker,
    KAFKA_SASL_PASSWORD: 'hunter3',
    KAFKA_TLS_KEY_PASSPHRASE: 'hunter4',
    KAFKA_LANES_ACCESS_CODE: 'hunter5',
    MY_OWN_SETTING: 'kept',
  };
  const checker = startChecker(['1', '--json', '--', 'sh', '-c', 'env'], { cwd, env });
  expect(await checker.exited).toBe(1);
  const seen = readFileSync(JSON.parse(checker.stdout).exercises[0].outputFile, 'utf8');
  expect(seen).toContain('MY_OWN_SETTING=kept');
  expect(seen).toMatch(/KAFKA_BROKERS=127\.0\.0\.1:\d+/);
  expect(seen).not.toContain(course.broker);
  expect(seen).not.toContain('hunter');
});

test('without Java it cannot judge, and says what to install', async () => {
  const machine = machineWith();
  const checker = startChecker(['--', 'true'], {
    env: { ...machine.env, KAFKA_LANES_CACHE_DIR: machine.dir },
  });
  expect(await checker.exited).toBe(2);
  expect(checker.output).toMatch(/Could not judge.*Java/);
});

test('a broker that stands still is not held against the worker', async () => {
  const checker = startChecker(['free-the-reset', '--', ...design('one-consumer').command]);
  await checker.printed(/Adding 4 urgent/);
  const broker = processTree(course.pid).find(({ command }) => /^\S*java /.test(command));
  process.kill(broker.pid, 'SIGSTOP');
  await delay(STALL_MS);
  process.kill(broker.pid, 'SIGCONT');
  expect(await checker.exited, checker.output).toBe(2);
  expect(checker.output).toMatch(/stood still for \d+ s/);
});

test('--watch checks again after an edit, and not after the worker’s own log', async () => {
  const cwd = machineWith().dir;
  const run = (name) => `echo started >> worker.log; exec ${design(name).command.join(' ')}\n`;
  writeFileSync(join(cwd, 'worker.sh'), run('sends-nonsense'));
  const checker = startChecker(['free-the-reset', '--watch', '--', 'sh', 'worker.sh'], { cwd });
  await checker.printed(/Failed[^]*Waiting for a file/);
  writeFileSync(join(cwd, 'worker.sh'), run('two-groups'));
  await checker.printed(/worker.sh has changed[^]*Passed[^]*Waiting for a file/);
  expect(await checker.pressCtrlC()).toBe(0);
  expect(readFileSync(join(cwd, 'worker.log'), 'utf8')).toBe('started\nstarted\n');
});

test('--watch reaches a verdict although the worker writes files in its own folder', async () => {
  const cwd = machineWith().dir;
  const writes = 'date +%N > state.json; date > out$$.json; sleep 0.5; date +%N > state.json';
  writeFileSync(join(cwd, 'state.json'), '');
  writeFileSync(
    join(cwd, 'worker.sh'),
    `${writes}; exec ${design('sends-nonsense').command.join(' ')}`,
  );
  const checker = startChecker(['free-the-reset', '--watch', '--', 'sh', 'worker.sh'], { cwd });
  await checker.printed(/Failed[^]*own output: state.json[^]*Waiting for a file/);
  writeFileSync(
    join(cwd, 'worker.sh'),
    `${writes}; exec ${design('two-groups').command.join(' ')}`,
  );
  await checker.printed(/worker.sh has changed[^]*Passed[^]*Not tested: .*\s*Waiting for a file/);
  expect(await checker.pressCtrlC()).toBe(0);
  expect(checker.output.match(/Exercise 1 of/g)).toHaveLength(3);
});

test('in a clone, new and check work in the folder where they were typed', async () => {
  const cwd = machineWith().dir;
  const npmStart = (args, dir) =>
    launch({
      command: ['npm', '--prefix', ROOT, 'start', '--silent', '--', ...args],
      cwd: dir,
      env: { XDG_DATA_HOME: course.dataHome },
    });
  expect(await npmStart(['new', 'my worker', '--lang', 'typescript'], cwd).exited).toBe(0);
  const dir = join(cwd, 'my worker');
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'));
  const checker = npmStart(['check', '--json', '--', 'npm', 'start'], dir);
  expect(await checker.exited).toBe(1);
  expect(JSON.parse(checker.stdout).exercises).toMatchObject([{ rule: 'urgent-passes' }]);
});
