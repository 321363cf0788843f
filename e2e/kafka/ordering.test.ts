import { expect, test } from 'vitest';
import { countLate } from '@/lib/lab/late';
import { DOMAINS } from '@/lib/lab/ordering/events';
import { runLab } from './harness';

async function send(run, pace) {
  await run.act({ type: 'send', pace });
  await expect(run.act({ type: 'send', pace })).rejects.toThrow(/409/);
  const { state } = await run.until(({ round }) => round.isOver);
  return state.layouts.map(({ finished, perSecond }) => ({
    perSecond,
    ...Object.fromEntries(
      Object.entries(DOMAINS).map(([name, of]) => [name, countLate(finished, of)]),
    ),
  }));
}

test('under a backlog each key orders its own domain and no wider, and total order is slowest', async () => {
  const run = await runLab('ordering-four-keys');
  const [noKey, user, compound, single] = await send(run, 'burst');

  expect(noKey.session).toBeGreaterThan(0);
  expect([user.user, user.session]).toEqual([0, 0]);
  expect(user.all).toBeGreaterThan(20);
  expect(compound.session).toBe(0);
  expect(compound.user).toBeGreaterThan(100);
  expect(single.all).toBe(0);
  expect(user.perSecond).toBeGreaterThan(1.3 * single.perSecond);
  expect(Math.min(compound.perSecond, noKey.perSecond)).toBeGreaterThan(1.2 * user.perSecond);

  const [trickledNoKey] = await send(run, 'trickle');
  expect(trickledNoKey.all).toBeLessThan(15);
});
