import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { course, runLab } from '../kafka/harness';
import { startBusyLoops } from '../support/busy-loops';
import { processTree } from '../support/processes';

const STOP_MS = 3_000;
/** Two quiet runs differ by nearly this much in their shortest waits, so a quarter of those says nothing. */
const NOISE_MS = 60;

/**
 * KafkaJS shuffles the partitions of each fetch, so chance decides whether a reset waits for one fetch
 * of newsletters or for two. Quiet runs therefore give a range for this figure, and no single value.
 */
const QUIET_RANGES = { 'backlog.one-consumer.longest-urgent-wait': [2_000, 4_100] };

const measured = (name) => (_state, frame) => frame.measurements[name];

function measurementsOf({ measurements }) {
  return Object.fromEntries(
    Object.entries(measurements).map(([name, { value, caveat }]) => [
      name,
      { value, label: caveat },
    ]),
  );
}

function race(labId, task) {
  return { labId, task, until: ({ isFinished }) => isFinished };
}

function fault(labId) {
  return { labId, action: { type: 'stage', stage: 'broken' }, until: measured('wait-when-broken') };
}

/** Each lab that reports a time or a rate: how to set its measurement going, and the task that rests on it. */
const SHORT_LABS = {
  groups: {
    labId: 'groups-add-workers',
    action: { type: 'burst' },
    until: measured('flat-out-with-1'),
  },
  sizing: {
    labId: 'sizing-calculator',
    action: { type: 'outage' },
    until: measured('catch-up'),
    task: 'caught-up',
  },
  ordering: {
    labId: 'ordering-four-keys',
    action: { type: 'send', pace: 'burst' },
    until: ({ round }) => round.isOver,
    figuresOf: ({ state: { layouts, round } }) =>
      Object.fromEntries(
        layouts.map(({ id, perSecond }) => [id, { value: perSecond, label: round.disturbance }]),
      ),
  },
  'shared quota': fault('fault-shared-quota'),
  'blocked loop': fault('fault-blocked-loop'),
  mislabelled: fault('fault-mislabelled'),
  lanes: {
    labId: 'lanes-obvious-fixes',
    changes: {
      designs: ['one-topic', 'more-partitions', 'two-lanes'],
      backlog: 20_000,
    },
    // No reader switches the backlog on within a second of a new server's first run.
    isReady: ({ designs }) => designs[0].urgent.sent >= 8,
    action: { type: 'backlog', on: true },
    until: ({ backlog }, { measurements }) =>
      backlog.phase === 'drained' && Object.keys(measurements).length === 3,
    task: 'backlog-drained',
  },
};
const RACES = {
  race: race('race-backlog', 'raced-backlog'),
  design: race('design-and-run', 'lanes-met'),
};
const CLUSTER = {
  replication: {
    labId: 'replication-kill-brokers',
    action: { type: 'kill', broker: 1 },
    until: measured('pause-after-kill'),
  },
};

const IN_PRODUCTION = {
  share: race('share-backlog'),
  tenants: {
    ...race('tenants-campaign'),
    figuresOf: ({ state: { services }, measurements }) => {
      const label = measurements['budget.tenants-late'].caveat;
      const times = services.map(({ routing, campaignDoneAtMs: value }) => [
        routing,
        { value, label },
      ]);
      return { ...measurementsOf({ measurements }), ...Object.fromEntries(times) };
    },
  },
};

async function stopForAWhile(pattern) {
  const pids = processTree(course.pid)
    .filter(({ command }) => pattern.test(command))
    .map(({ pid }) => pid);
  expect(pids).not.toEqual([]);
  // A broker that the lab has just killed may be gone by now.
  const signalAll = (signal) =>
    pids.forEach((pid) => spawn('kill', [signal, String(pid)], { stdio: 'ignore' }));
  signalAll('-STOP');
  // The length of the stop is the fault itself.
  await delay(STOP_MS);
  signalAll('-CONT');
}

const TROUBLES = {
  'the broker stopped for 3 s': () => stopForAWhile(/^\S*java /),
  'the lab server stopped for 3 s': () => stopForAWhile(/lab-server/),
  'four busy loops': () => onTestFinished(startBusyLoops()),
};

/** Runs the labs side by side, with the trouble beginning half a second into their measurements. */
async function measure(labs, trouble = () => undefined) {
  const plans = Object.entries(labs);
  const runs = await Promise.all(plans.map(([, { labId, changes }]) => runLab(labId, changes)));
  await Promise.all(plans.map(([, { isReady }], index) => isReady && runs[index].until(isReady)));
  await Promise.all(plans.map(([, { action }], index) => action && runs[index].act(action)));
  const { elapsedMs } = await runs[0].until(() => true);
  const troubled = runs[0]
    .until((_state, frame) => frame.elapsedMs > elapsedMs + 500)
    .then(trouble);
  const results = await Promise.all(
    plans.map(async ([name, { until, task, figuresOf = measurementsOf }], index) => {
      const frame = await runs[index].until(until);
      return [
        name,
        { figures: figuresOf(frame), isTicked: task && frame.tasksDone.includes(task) },
      ];
    }),
  );
  await troubled;
  await Promise.all(runs.map((run) => run.stop()));
  return Object.fromEntries(results);
}

/** Even an idle machine stalls like this every few minutes, and the one run that meets it is disturbed. */
const HICCUP = /(stalled|short of CPU) for [12]?\d\d\sms$/;

const labelsIn = ({ figures }) => Object.values(figures).flatMap(({ label }) => label ?? []);

describe.each([
  ['the labs that a reader sets going', SHORT_LABS],
  ['the races', RACES],
  ['the cluster', CLUSTER],
  ['share groups and tenants', IN_PRODUCTION],
])('%s', (_name, labs) => {
  const quiet = {};

  test('undisturbed, no figure is labelled and each task is ticked', async () => {
    // One at a time, because labs that run side by side are a load themselves.
    for (const [name, lab] of Object.entries(labs))
      Object.assign(quiet, await measure({ [name]: lab }));
    const labelled = Object.values(quiet).filter((result) => labelsIn(result).length > 0);
    expect(labelled.flatMap(labelsIn).filter((label) => !HICCUP.test(label))).toEqual([]);
    expect(labelled.length).toBeLessThanOrEqual(1);
    for (const [name, result] of Object.entries(quiet))
      if (!labelled.includes(result)) expect(result.isTicked, name).not.toBe(false);
  });

  test.each(Object.keys(TROUBLES))(
    'with %s, each figure is near its quiet value or labelled',
    async (trouble) => {
      const troubled = await measure(labs, TROUBLES[trouble]);
      for (const [name, result] of Object.entries(troubled)) {
        expect(Object.keys(result.figures).sort(), name).toEqual(
          Object.keys(quiet[name].figures).sort(),
        );
        for (const [figure, { value, label }] of Object.entries(result.figures)) {
          const { value: once, label: quietLabel } = quiet[name].figures[figure];
          const [least, most] = QUIET_RANGES[figure] ?? [once, once];
          const quietValue = Math.min(most, Math.max(least, value));
          const allowed = Math.max(0.25 * quietValue, /wait|p99/.test(figure) ? NOISE_MS : 0);
          if (!label && !quietLabel)
            expect
              .soft(Math.abs(value - quietValue), `${name} ${figure}: ${value}, not ${quietValue}`)
              .toBeLessThanOrEqual(allowed);
        }
        if (!trouble.includes('stopped') || result.isTicked === undefined) continue;
        expect.soft(result.isTicked, name).toBe(false);
        expect
          .soft(labelsIn(result), name)
          .toContainEqual(expect.stringContaining(trouble.replace(/stopped.*/, 'stalled')));
      }
    },
  );
});

/** Their figures are counts, which a busy machine may truly change, so only a stop is held against them. */
test.each(Object.keys(TROUBLES).filter((trouble) => trouble.includes('stopped')))(
  'with %s, the counts of rebalances, retries and a rollout are labelled',
  async (trouble) => {
    const rebalance = await runLab('slow-rebalance');
    await rebalance.until(() => true);
    const others = await Promise.all(['retries-outage', 'rollout-back'].map((id) => runLab(id)));
    await Promise.all(others.map((run) => run.until(() => true)));
    await TROUBLES[trouble]();
    for (const run of [rebalance, ...others]) {
      const { measurements, tasksDone } = await run.until(({ isFinished }) => isFinished);
      const labels = new Set(Object.values(measurements).map(({ isDisturbed }) => isDisturbed));
      expect.soft(labels, Object.keys(measurements).join()).toEqual(new Set([true]));
      // What a rollout stranded is so whatever the machine did.
      expect.soft(tasksDone.filter((task) => task !== 'stranded')).toEqual([]);
    }
  },
);
