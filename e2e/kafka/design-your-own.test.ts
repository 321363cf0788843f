import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { designNote } from '@/lib/lab/design/note';
import { planFor } from '@/lib/lab/design/plan';
import { meetsTarget, trialOf } from '@/lib/lab/design/trial';
import { classPath, homeDirIn } from '@/lib/server/broker/distribution';
import { readConfig } from '@/lib/server/config/config';
import { labOf } from '../support/course';
import { ROOT } from '../support/product';
import { connected, course, ifFair, outsider, recordsIn, runLab } from './harness';

const EXAMPLE = labOf('design-and-run').scenario.settings;

async function verdictsOn(change, task) {
  const demand = { ...EXAMPLE, ...change };
  const run = await runLab('design-and-run', change);
  const { state, tasksDone } = await run.until(({ isFinished }) => isFinished);
  const trial = trialOf(demand, planFor(demand));
  expect(tasksDone).toEqual(ifFair(state.results[0].disturbance, task));
  return state.results.map((result) => [result.id, meetsTarget(result, trial)]);
}

test('the recommended lanes meet the target, and one topic of the same capacity misses it', async () => {
  expect(await verdictsOn({}, 'lanes-met')).toEqual([
    ['two-lanes', true],
    ['one-topic', false],
  ]);
});

test('where one topic is said to be enough, it is', async () => {
  expect(await verdictsOn({ burst: 50 }, 'one-topic-met')).toEqual([['one-topic', true]]);
});

test('an impossible demand is named as such', async () => {
  await expect(runLab('design-and-run', { quotaPerSecond: 60 })).rejects.toThrow(
    /400.*quotaPerSecond: impossible.*too small/,
  );
  await expect(runLab('design-and-run', { handlerMs: 0 })).rejects.toThrow(/400.*handlerMs/);
});

/** What a reader would write around the starter code: a campaign, a mail that can never go, then a reset that fails once. */
const USER_PROGRAM = `
  import { startProducer, startWorkers } from './lanes.mjs';
  const field = process.argv[2];
  const producer = await startProducer();
  for (let n = 0; n < 300; n += 1) await producer.submit('bulk', { [field]: 'user-' + (n % 30), n });
  await producer.submit('urgent', { [field]: 'user-1', n: 'fails' });
  await producer.submit('urgent', { [field]: 'user-1', n: 'reset' });
  const calls = [];
  let onDone;
  const done = new Promise((resolve) => (onDone = resolve));
  const workers = await startWorkers(async ({ n }, { idempotencyKey }) => {
    if (calls.push({ n, idempotencyKey, atMs: performance.now() }) === 303) onDone();
    if (n === 'fails') throw Object.assign(new Error('no such mailbox'), { permanent: true });
    if (n === 'reset' && calls.filter((call) => call.n === n).length === 1) throw new Error('503');
  });
  await done;
  await Promise.all([workers.stop(), producer.stop()]);
  console.log(JSON.stringify(calls));
`;

test('the exported commands and starter code run on the broker, with awkward names', async () => {
  const topic = `test-${randomUUID()}`;
  const names = { topic, service: 'Mail "v2" */ `x` ${y} \\', keyField: 'user\'s "id"' };
  const note = designNote(EXAMPLE, planFor(EXAMPLE), names, null);
  const block = (language) => new RegExp(`^\`\`\`${language}\n([^]*?)\n\`\`\`$`, 'm').exec(note)[1];

  const dir = mkdtempSync(join(tmpdir(), 'kafka-lanes-note-'));
  const admin = await connected(outsider().admin());
  const lanes = [`${topic}.high-priority`, topic];
  onTestFinished(async () => {
    rmSync(dir, { recursive: true });
    await admin.deleteGroups(lanes.map((lane) => `${lane}.workers`));
    await admin.deleteTopics({ topics: [...lanes, `${topic}.dead-letters`] });
  });
  const tool = `exec java -cp "${classPath(homeDirIn(readConfig().cacheDir))}" org.apache.kafka.tools.TopicCommand "$@"`;
  writeFileSync(join(dir, 'kafka-topics.sh'), `#!/bin/sh\n${tool}`, { mode: 0o755 });
  writeFileSync(join(dir, 'lanes.mjs'), block('js'));
  writeFileSync(join(dir, 'main.mjs'), USER_PROGRAM);
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'));
  const env = {
    ...process.env,
    PATH: `${dir}:${process.env.PATH}`,
    KAFKA_BROKERS: course.broker,
    REPLICATION_FACTOR: '1',
    KAFKAJS_LOG_LEVEL: 'nothing',
  };
  const run = (program, ...args) =>
    promisify(execFile)(program, args, { cwd: dir, env, timeout: 120_000 });

  await run('sh', '-ec', block('sh'));
  const { topics } = await admin.fetchTopicMetadata({ topics: lanes });
  expect(lanes.map((lane) => topics.find(({ name }) => name === lane).partitions.length)).toEqual([
    1, 5,
  ]);

  const calls = JSON.parse((await run(process.execPath, 'main.mjs', names.keyField)).stdout);
  const bulk = calls.filter(({ n }) => typeof n === 'number');
  expect(new Set(bulk.map(({ n }) => n)).size).toBe(300);
  expect(new Set(calls.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(302);
  expect(calls.findIndex(({ n }) => n === 'reset')).toBeLessThan(calls.indexOf(bulk.at(-1)));
  const ofOneUser = bulk.map(({ n }) => n).filter((n) => n % 30 === 0);
  expect(ofOneUser).toEqual([0, 30, 60, 90, 120, 150, 180, 210, 240, 270]);
  // The quota split: 115 a second for bulk, after each worker's first mail.
  expect(bulk.at(-1).atMs - bulk[0].atMs).toBeGreaterThan((290 / 115) * 1_000);
  const parked = await recordsIn(`${topic}.dead-letters`);
  expect(parked.map(({ key, value }) => [key, JSON.parse(value).n])).toEqual([['user-1', 'fails']]);
});
