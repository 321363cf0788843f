import { sum } from 'd3-array';
import { expect } from 'vitest';
import { countOvertaken } from '@/lib/lab/overtaken';
import { DOMAINS, EVENTS } from '@/lib/lab/ordering/events';
import { runLab, test } from './harness';

async function send(run, pace) {
  await run.act({ type: 'send', pace });
  await expect(run.act({ type: 'send', pace })).rejects.toThrow(/409/);
  const { state } = await run.until(({ round }) => round.isOver);
  return state.layouts.map(({ finished, perSecond }) => ({
    perSecond,
    ...Object.fromEntries(
      Object.entries(DOMAINS).map(([name, of]) => [name, countOvertaken(finished, of)]),
    ),
  }));
}

test('under a backlog each key orders its own domain and no wider, and total order is slowest', async () => {
  const run = await runLab('ordering-four-keys');
  const [noKey, user, compound, single] = await send(run, 'burst');

  expect(noKey.session).toBeGreaterThan(0);
  expect([user.user, user.session]).toEqual([0, 0]);
  expect(user.all).toBeGreaterThan(0);
  expect(compound.session).toBe(0);
  expect(compound.user).toBeGreaterThan(0);
  expect(single.all).toBe(0);
  // One partition has one worker, which cannot beat the handlers' own time.
  const handlingSeconds = sum(EVENTS, ({ handlerMs }) => handlerMs) / 1_000;
  expect(single.perSecond).toBeLessThanOrEqual(Math.ceil(EVENTS.length / handlingSeconds));
  expect(Math.min(compound.perSecond, noKey.perSecond)).toBeGreaterThan(single.perSecond);

  const trickled = await send(run, 'trickle');
  expect([trickled[1].user, trickled[2].session, trickled[3].all]).toEqual([0, 0, 0]);
});
