import { describe, expect, test } from 'vitest';
import { course, runLab } from '../kafka/harness';
import { writeBacklog } from '../support/lanes';
import { stall, STOPPABLE } from '../support/stalls';

// That an unlabelled figure is near its quiet value needs a quiet machine: see the `fairness` benchmark.

/** Waits for the run's last measurement. All must be marked, and the task done only if their conclusion stands. */
async function expectLabelled(run, task, isOver = ({ isFinished }) => isFinished) {
  const { measurements, tasksDone } = await run.until(isOver);
  const labels = new Set(Object.values(measurements).map(({ isDisturbed }) => isDisturbed));
  expect.soft(labels, Object.keys(measurements).join()).toEqual(new Set([true]));
  const [first] = Object.values(measurements);
  expect.soft(tasksDone.includes(task), task).toBe(first.isSettled === true);
  return first;
}

describe.each(Object.keys(STOPPABLE))('with %s stopped for 3 s', (what) => {
  test('the times and rates of a backlog, an outage, a race and a design are labelled', async () => {
    const lanes = await runLab('lanes-backlog', { backlog: 20_000 });
    const sizing = await runLab('sizing-calculator');
    const [design, race] = [await runLab('design-and-run'), await runLab('race-backlog')];
    await Promise.all([writeBacklog(lanes), sizing.act({ type: 'outage' })]);
    await stall(course.pid, what);
    await expectLabelled(sizing, 'caught-up', (_state, frame) => frame.measurements['catch-up']);
    await expectLabelled(race, 'raced-backlog');
    // The stall alone is longer than the design's target.
    expect.soft(await expectLabelled(design, 'lanes-met')).not.toHaveProperty('isSettled');
    await expectLabelled(
      lanes,
      'backlog-drained',
      (_state, { measurements }) => Object.keys(measurements).length === 2,
    );
  });

  // A Java worker is slow to start, so its lab comes first and the others join it.
  test.each([
    { 'slow-rebalance': 'compared', 'retries-outage': 'outlasted', 'rollout-back': 'stranded' },
    { 'share-backlog': 'reset-waited', 'tenants-campaign': 'compared' },
  ])('the counts of a round are labelled: %j', async (tasks) => {
    const [withJava, ...others] = Object.keys(tasks);
    const runs = [await runLab(withJava), ...(await Promise.all(others.map((id) => runLab(id))))];
    await stall(course.pid, what);
    for (const [index, task] of Object.values(tasks).entries())
      await expectLabelled(runs[index], task);
  });
});
