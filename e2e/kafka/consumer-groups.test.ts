import { expect, test } from 'vitest';
import { isFairlyMeasured } from '@/components/lab/panel/next-step';
import { paste, recordsIn, runLab } from './harness';

const ownedCounts = ({ workers }) => workers.map(({ partitions }) => partitions.length).sort();

/** A disturbed stretch is measured again by the lab itself, for as long as there is a backlog. */
function untilMeasured(run, workerCount) {
  return run.until((_state, frame) => isFairlyMeasured(frame, `flat-out-with-${workerCount}`));
}

test('a fourth worker idles and adds nothing, and no mail is lost in the rebalances', async () => {
  const run = await runLab('groups-add-workers');
  await run.act({ type: 'burst' });
  for (const count of [1, 2, 3]) {
    await untilMeasured(run, count);
    await run.act({ type: 'add-worker' });
  }
  const { state: withFour, checks } = await untilMeasured(run, 4);
  const rates = withFour.flatOutPerSecond;
  expect(ownedCounts(withFour)).toEqual([0, 1, 1, 1]);
  expect(rates[3] / rates[1]).toBeGreaterThan(2.4);
  expect(rates[4] / rates[3]).toBeLessThan(1.17);

  await run.act({ type: 'flow', on: false });
  await run.act({ type: 'remove-worker' });
  const { state: withThree } = await run.until(({ isSettled }) => isSettled);
  expect(ownedCounts(withThree)).toEqual([1, 1, 1]);
  expect([withFour.hasLostWorker, withThree.hasLostWorker]).toEqual([false, true]);
  const { state, tasksDone } = await run.until((_state, frame) =>
    frame.tasksDone.includes('all-accounted'),
  );
  expect(await recordsIn(state.topic)).toHaveLength(state.flow.sent);
  expect(tasksDone).toHaveLength(4);
  expect(new Set((await paste(checks[0])).match(/kafka-lanes-[\da-f-]{36}/g)).size).toBe(3);
});

test('with no worker, lag and age climb while latency has nothing to report', async () => {
  const run = await runLab('groups-add-workers');
  await run.until(({ flow }) => flow.sent > 0);
  await run.act({ type: 'remove-worker' });
  await expect(run.act({ type: 'remove-worker' })).rejects.toThrow(/409/);
  const { state } = await run.until(({ flow }) => flow.latencyP50Ms === null);
  expect(state.flow.oldestWaitingMs).toBeGreaterThan(4_500);
  expect(state.partitions.every(({ lag }) => lag > 100)).toBe(true);
});
