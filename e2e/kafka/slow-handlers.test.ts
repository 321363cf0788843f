import { expect, test } from 'vitest';
import { totalLag } from '@/lib/lab/offsets';
import { SLOW_CALL_MS, stalledPartitions } from '@/lib/lab/rebalance/state';
import { REMEDIES } from '@/lib/lab/slow/state';
import { runLab } from './harness';

test('a slow mail is sent again and again while lag stays flat; each fix ends it, and a second worker does not', async () => {
  const run = await runLab('slow-loop');
  const looping = await run.until(({ services }) =>
    services.every(({ slowSends }) => slowSends >= 3),
  );
  expect(looping.measurements['lag-after-three-sends']).toEqual({ value: 6 });
  const sinceFirstSend = run.frames.flatMap(
    ({ state }) => state?.services.filter(({ slowSends }) => slowSends > 0) ?? [],
  );
  const lags = sinceFirstSend.flatMap(({ offsets }) => totalLag(offsets) ?? []);
  expect([...new Set(lags)]).toEqual([6]);
  for (const { othersSent, refusals } of looping.state.services) {
    expect(othersSent).toBe(0);
    expect(refusals[0].message).toBe('The coordinator is not aware of this member');
  }

  for (const remedy of REMEDIES) await run.act({ type: 'try', remedy });
  await expect(run.act({ type: 'try', remedy: 'heartbeat' })).rejects.toThrow(
    /409.*has been tried/,
  );
  const { state } = await run.until((_state, { tasksDone }) => tasksDone.length === 4);
  expect(state.services.map(({ othersSent }) => othersSent)).toEqual([5, 5, 0]);
  expect(state.services.map(({ offsets }) => totalLag(offsets))).toEqual([0, 0, 6]);
  expect(state.services[2].calls.map(({ worker }) => worker)).toContain(1);
});

test('with one slow member, an eager rebalance stalls every partition, and the others do not', async () => {
  const run = await runLab('slow-rebalance');
  const { state, measurements } = await run.until(({ isFinished }) => isFinished);
  const [eager, ...others] = state.groups;

  /** Those that sent mail in the last second and a half of the slow call, long after the newcomer came. */
  const stillServed = ({ mails, slowFromMs }) =>
    mails.flatMap((own, partition) => {
      const beforeEndMs = own.map(({ sentAtMs }) => slowFromMs + SLOW_CALL_MS - sentAtMs);
      return beforeEndMs.some((ms) => ms > 50 && ms < 1_550) ? partition : [];
    });

  expect(stillServed(eager)).toEqual([]);
  for (const group of others) {
    const kept = [0, 1, 2, 3, 4, 5].filter(
      (partition) => !group.ofSlowMember.includes(partition) && group.owners[partition] !== 2,
    );
    expect(kept.length, group.protocol).toBeGreaterThanOrEqual(2);
    expect(stillServed(group), group.protocol).toEqual(expect.arrayContaining(kept));
  }
  for (const group of state.groups) {
    expect(stalledPartitions(group, state.atMs)).toEqual(
      expect.arrayContaining(group.ofSlowMember),
    );
    expect(group.owners.toSorted()).toEqual([0, 0, 1, 1, 2, 2]);
  }
  const { value, caveat } = measurements['eager.stalled-partitions'];
  if (!caveat) expect(value).toBe(6);
});
