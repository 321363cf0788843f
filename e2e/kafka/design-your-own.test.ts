import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sum } from 'd3-array';
import { expect } from 'vitest';
import { EXAMPLE_NAMES } from '@/lib/planner/names';
import { designNote } from '@/lib/lab/design/note';
import { planFor } from '@/lib/planner/plan';
import { trialOf } from '@/lib/lab/design/trial';
import { verdictOn } from '@/lib/lab/design/verdict';
import { writeTopicTool } from '../support/projects';
import {
  connected,
  course,
  namesUnder,
  onTestFinished,
  outsider,
  poll,
  prefixOf,
  runLab,
  scenarioOf,
  temporaryTopic,
  test,
  untilFinished,
} from './harness';

const EXAMPLE = (await scenarioOf('design-and-run')).settings;

// A busy machine can make any design miss, so the `designs` benchmark holds that a plan is met.
test('one topic misses the target where lanes are advised, and the lanes do better', async () => {
  const { state } = await untilFinished('design-and-run');
  const [lanes, oneTopic] = state.results;
  const trial = trialOf(EXAMPLE, planFor(EXAMPLE));
  expect([lanes.id, oneTopic.id]).toEqual(['two-lanes', 'one-topic']);
  expect(verdictOn({ ...oneTopic, disturbance: undefined }, trial).outcome).toBe('Missed');
  expect(lanes.urgentWait.p99Ms).toBeLessThan(oneTopic.urgentWait.p99Ms);
  expect([lanes.urgent.isStarved, lanes.bulk.isStarved]).toEqual([false, false]);
});

test('where one topic is advised, it clears the burst and serves the resets behind it', async () => {
  const { state } = await untilFinished('design-and-run', { burst: 50 });
  expect(state.results.map(({ id }) => id)).toEqual(['one-topic']);
  const [{ urgent, bulk, overtook }] = state.results;
  expect(bulk.sent).toBeGreaterThanOrEqual(50);
  expect(urgent.sent).toBeGreaterThan(urgent.created / 2);
  expect([urgent.isStarved, overtook.otherKind]).toEqual([false, 0]);
});

test('a slow tail shows in the p99, and a bad recipient’s tries are no part of the wait', async () => {
  const troubles = ['slow-tail', 'bad-recipient'];
  const { state } = await untilFinished('design-and-run', { troubles, targetMs: 2_000 });
  const [{ urgentWait, urgent }] = state.results;
  expect(urgentWait.p99Ms).toBeGreaterThanOrEqual(400);
  expect(urgentWait.count).toBe(urgent.created);
  const written = sum(state.queues[0][0].partitions, ({ endOffset }) => endOffset);
  expect(written).toBeGreaterThan(urgent.created);
});

test('a kill costs a session timeout, another worker takes over, and nothing is left', async () => {
  const run = await runLab('design-and-run', { troubles: ['killed-worker'] });
  const { state } = await run.until(({ isFinished }) => isFinished);
  const [{ urgentWait, afterTakeover }] = state.results;
  expect(urgentWait.maxMs).toBeGreaterThan(4_000);
  expect(afterTakeover.p50Ms).toBeLessThan(urgentWait.maxMs);
  await run.stop();
  await poll(() => namesUnder(prefixOf(state.queues[0][0].topic))).toEqual([]);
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
