import kafkajs from 'kafkajs';
import { expect, test } from 'vitest';
import { connected, outsider, recordsIn, runLab } from './harness';

/** Four workers, 25 mails a second each, for 12 seconds. */
const CAPACITY = 1_200;

async function race(labId, changes) {
  const run = await runLab(labId, changes);
  const { state, tasksDone } = await run.until(({ isFinished }) => isFinished);
  const [first] = state.results;
  for (const { urgent, bulk, duplicates } of state.results) {
    expect([urgent.created, bulk.created, duplicates]).toEqual([
      first.urgent.created,
      first.bulk.created,
      0,
    ]);
    expect(urgent.sent + bulk.sent).toBeLessThanOrEqual(CAPACITY + 4);
  }
  return {
    ...Object.fromEntries(state.results.map((result) => [result.id, result])),
    state,
    tasksDone,
  };
}

test('an urgent surge past its lane’s share does worse than one topic', async () => {
  const { 'one-topic': oneTopic, 'two-lanes': lanes } = await race('race-surge');
  expect(lanes.urgentWait.maxMs).toBeGreaterThan(5_000);
  expect(lanes.urgentWait.maxMs).toBeGreaterThan(4 * oneTopic.urgentWait.maxMs);
  expect(oneTopic.urgent.sent).toBeGreaterThan(2 * lanes.urgent.sent);
  expect(lanes.timelines.slice(1).join('')).toMatch(/^\.+$/);
  expect(oneTopic.overtook).toEqual({ ownKind: 0, otherKind: 0 });
});

test('a bulk send that hangs holds resets up under weights, and not in two lanes', async () => {
  const { 'two-lanes': lanes, 'weighted-shares': weights } = await race('race-hang');
  expect(weights.urgentWait.maxMs).toBeGreaterThan(2_000);
  expect(weights.urgentWait.maxMs).toBeGreaterThan(3 * lanes.urgentWait.maxMs);
  expect(Math.max(...weights.urgentWaitsMs)).toBeCloseTo(weights.urgentWait.maxMs, -2.5);
});

test('lanes and buckets leave reserved capacity idle, weights lend it, and one consumer waits for its fetch', async () => {
  const { state, ...results } = await race('race-backlog');
  const weights = results['weighted-shares'];
  for (const reserving of [results['two-lanes'], results['bucket-priority']]) {
    expect(reserving.idlePercent).toBeGreaterThanOrEqual(20);
    expect(reserving.idlePercent - weights.idlePercent).toBeGreaterThan(15);
    expect(weights.bulk.sent).toBeGreaterThan(1.2 * reserving.bulk.sent);
    expect(reserving.timelines[0]).not.toContain('b');
    expect(reserving.overtook.otherKind).toBeGreaterThan(0);
  }
  expect(results['two-lanes'].overtook.ownKind).toBe(0);
  expect(results['bucket-priority'].overtook.ownKind).toBeGreaterThan(10);

  // At least one fetch of about 60 mails, yet far less than a partition's 15 s of backlog.
  const { urgentWait, fetchSlots } = results['one-consumer'];
  expect(Math.min(...fetchSlots.map(({ length }) => length))).toBeGreaterThan(2);
  expect(urgentWait.maxMs).toBeGreaterThan(1_500);
  expect(urgentWait.maxMs).toBeLessThan(8_000);
  for (const id of ['two-lanes', 'weighted-shares', 'bucket-priority']) {
    expect(results[id].urgentWait.p50Ms).toBeLessThan(urgentWait.p50Ms / 3);
  }

  // The buckets are real: ask the broker where the records went, and who owns what.
  const [{ topic, groupId }] = state.queues.at(-1);
  const placed = (await recordsIn(topic)).map(
    ({ key, partition }) => `${key.split(':')[0]} ${partition}`,
  );
  expect([...new Set(placed)].sort()).toEqual(['bulk 1', 'bulk 2', 'bulk 3', 'urgent 0']);
  const { groups } = await (await connected(outsider().admin())).describeGroups([groupId]);
  const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;
  const owned = groups[0].members.map(
    ({ memberMetadata, memberAssignment }) =>
      `${MemberMetadata.decode(memberMetadata).userData} ${MemberAssignment.decode(memberAssignment).assignment[topic]}`,
  );
  expect([groups[0].protocol, ...owned.sort()]).toEqual([
    'buckets',
    'bulk 1',
    'bulk 2',
    'bulk 3',
    'urgent 0',
  ]);
});

test('strict priority starves bulk in a flood, while lanes and weights do not', async () => {
  const { tasksDone, ...results } = await race('race-your-own');
  expect(results['strict-priority'].bulk).toMatchObject({ isStarved: true });
  expect(results['strict-priority'].bulk.sent).toBeLessThan(60);
  for (const id of ['two-lanes', 'weighted-shares']) {
    expect(results[id].bulk.isStarved).toBe(false);
    expect(results[id].bulk.sent).toBeGreaterThan(200);
    expect(results[id].urgent.sent).toBeLessThan(results['strict-priority'].urgent.sent);
  }
  expect(tasksDone).toContain('bulk-starved');
});

test('under a trickle strict priority serves both kinds, and one topic shows as starved', async () => {
  const results = await race('race-your-own', {
    designs: ['one-topic', 'strict-priority'],
    traffic: 'backlog',
  });
  expect(results['strict-priority'].urgentWait.p50Ms).toBeLessThan(500);
  expect(results['strict-priority'].bulk.sent).toBeGreaterThan(900);
  expect(results['one-topic'].urgent).toMatchObject({ sent: 0, isStarved: true });
  expect(results['one-topic'].urgentWait.maxMs).toBeGreaterThan(11_000);
});
