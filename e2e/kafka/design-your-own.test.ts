import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { EXAMPLE_NAMES } from '@/lib/lab/design/names';
import { designNote } from '@/lib/lab/design/note';
import { planFor } from '@/lib/lab/design/plan';
import { trialOf } from '@/lib/lab/design/trial';
import { summaryOf, verdictOn } from '@/lib/lab/design/verdict';
import { labOf } from '../support/course';
import { writeTopicTool } from '../support/projects';
import {
  connected,
  course,
  ifFair,
  namesOnBroker,
  outsider,
  runLab,
  temporaryTopic,
} from './harness';

const EXAMPLE = labOf('design-and-run').scenario.settings;

/** These runs are side by side, so their verdicts are read as if none had been disturbed. */
async function finish(change, ...tasks) {
  const demand = { ...EXAMPLE, ...change };
  const run = await runLab('design-and-run', change);
  const { state, tasksDone } = await run.until(({ isFinished }) => isFinished);
  expect(tasksDone).toEqual(ifFair(state.results[0].disturbance, ...tasks));
  await run.stop();
  const trial = trialOf(demand, planFor(demand));
  const results = state.results.map((result) => ({ ...result, disturbance: undefined }));
  const verdicts = results.map((result) => `${result.id}: ${verdictOn(result, trial).outcome}`);
  return { verdicts, results, queues: state.queues, summary: summaryOf(results, trial).join(' ') };
}

test('the advice is borne out: lanes meet the target where one topic misses it, and one topic where it is enough', async () => {
  const slowTraffic = {
    urgentPerSecond: 1,
    bulkPerSecond: 2,
    burst: 500,
    handlerMs: 20,
    quotaPerSecond: 14,
    targetMs: 10_000,
  };
  const [example, patient, small] = await Promise.all([
    finish({}, 'lanes-met'),
    finish(slowTraffic, 'lanes-met'),
    finish({ burst: 50 }, 'one-topic-met'),
  ]);
  expect(example.verdicts).toEqual(['two-lanes: Met', 'one-topic: Missed']);
  expect(patient.verdicts).toEqual(['two-lanes: Met', 'one-topic: Missed']);
  expect(small.verdicts).toEqual(['one-topic: Met']);
});

test('the margin covers a slow tail and a bad recipient, and a kill costs a session timeout', async () => {
  const [troubled, killed, rare] = await Promise.all([
    finish({ troubles: ['slow-tail', 'bad-recipient'], targetMs: 2_000 }, 'lanes-met'),
    finish({ troubles: ['killed-worker'] }),
    finish({ urgentPerSecond: 0.01, targetMs: 5_000 }),
  ]);
  expect(troubled.verdicts[0]).toBe('two-lanes: Met');
  const [{ urgentWait, urgent }] = troubled.results;
  expect(urgentWait.p99Ms).toBeGreaterThanOrEqual(400);
  expect(urgentWait.p50Ms).toBeLessThan(400);
  // The bad recipient's tries are in the lane's topic, and are no part of the wait.
  const written = troubled.queues[0][0].partitions.reduce(
    (sum, { endOffset }) => sum + endOffset,
    0,
  );
  expect(written - urgent.created).toBeGreaterThan(20);

  expect(killed.verdicts[0]).toBe('two-lanes: Missed');
  expect(killed.results[0].urgentWait.maxMs).toBeGreaterThan(4_000);
  expect(killed.results[0].afterTakeover.p50Ms).toBeLessThan(1_000);
  expect(killed.summary).toMatch(/until Kafka gives up on it/);
  await expect.poll(namesOnBroker).toEqual([]);

  expect(rare.summary).toMatch(/cannot tell.*A p99 needs 100 urgent mails/);
});

test('an impossible demand is named as such', async () => {
  await expect(runLab('design-and-run', { quotaPerSecond: 60 })).rejects.toThrow(
    /400.*quotaPerSecond: impossible.*too small/,
  );
  await expect(runLab('design-and-run', { handlerMs: 0 })).rejects.toThrow(/400.*handlerMs/);
});

test('the note’s commands create the topics, leave one that exists, and can run twice', async () => {
  const existingTopic = await temporaryTopic(5);
  const demand = { ...EXAMPLE, existingPartitions: 5 };
  const names = { ...EXAMPLE_NAMES, existingTopic, existingGroup: randomUUID() };
  const [, commands] = /^```sh\n([^]*?)\n```$/m.exec(
    designNote(demand, planFor(demand), names, null),
  );
  const added = ['high-priority', 'retries', 'dead-letters'].map(
    (name) => `${existingTopic}.${name}`,
  );
  const [dir, admin] = [
    mkdtempSync(join(tmpdir(), 'kafka-lanes-note-')),
    await connected(outsider().admin()),
  ];
  onTestFinished(async () => {
    rmSync(dir, { recursive: true });
    await admin.deleteTopics({ topics: added });
  });
  writeTopicTool(dir);
  const env = {
    ...process.env,
    PATH: `${dir}:${process.env.PATH}`,
    KAFKA_BROKERS: course.broker,
    REPLICATION_FACTOR: '1',
  };
  await promisify(execFile)('sh', ['-ec', `${commands}\n${commands}`], { env });

  const partitions = [existingTopic, ...added].map(
    async (topic) => (await admin.fetchTopicOffsets(topic)).length,
  );
  expect(await Promise.all(partitions)).toEqual([5, 6, 2, 1]);
  const { resources } = await admin.describeConfigs({
    resources: [{ type: 2, name: added[0], configNames: ['min.insync.replicas'] }],
  });
  expect(resources[0].configEntries[0].configValue).toBe('1');
});
