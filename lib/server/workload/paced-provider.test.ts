import { expect, test } from 'vitest';
import { PacedProvider } from './paced-provider';

test('a backlog goes at the set rate, although every timer is late', () => {
  const provider = new PacedProvider(2_000);
  let clockMs = 0;
  for (let mail = 0; mail < 50_000; mail += 1) {
    const busyMs = provider.book(0, clockMs);
    if (busyMs >= 4) clockMs += busyMs + 3;
  }
  expect(clockMs / 25_000).toBeCloseTo(1, 3);
});

test('an idle worker saves up no credit', () => {
  const provider = new PacedProvider(200);
  expect([provider.book(0, 1), provider.book(30, 31), provider.book(5_000, 5_001)]).toEqual([
    5, 5, 5,
  ]);
});

test('a pause is not made up for', () => {
  const provider = new PacedProvider(200);
  provider.book(0, 0);
  const freeMails = Array.from({ length: 100 }, () => provider.book(0, 60_000)).filter(
    (ms) => ms <= 0,
  );
  expect(freeMails).toHaveLength(10);
});

test('a fast worker that is behind gives way every hundred mails, one worker to a turn', async () => {
  const provider = new PacedProvider(1e9);
  const sends = Array.from({ length: 300 }, () => provider.send({ createdAtMs: 0 })).filter(
    Boolean,
  );
  expect(sends).toHaveLength(3);
  const order = [];
  await Promise.all(
    sends.map(
      async (send) => (
        await send,
        order.push('worker'),
        setImmediate(() => order.push('other work'))
      ),
    ),
  );
  expect(order.slice(0, 4)).toEqual(['worker', 'worker', 'other work', 'worker']);
});
