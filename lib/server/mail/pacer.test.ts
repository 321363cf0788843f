import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { flatOut } from '../../lab/pace';
import { Pacer } from './pacer';

/** Works through a backlog on a clock of its own. Returns the time taken, and the gaps reported. */
function drain(count, pace, { lateMs = 0, gapAfter = () => 0 }) {
  let [clockMs, gapsMs] = [0, 0];
  const pacer = new Pacer((gapMs) => (gapsMs += gapMs));
  for (const mail of range(count)) {
    const dueAtMs = pacer.book(pace, 0, clockMs) + pace.handlerMs;
    if (dueAtMs - clockMs >= 4) clockMs = dueAtMs + lateMs;
    pacer.noteDone(dueAtMs, clockMs);
    clockMs += gapAfter(mail);
  }
  return { clockMs, gapsMs };
}

test.each([0.5, 40])(
  'at %d ms a mail, a backlog keeps its rate although every timer is late',
  (ms) => {
    const { clockMs, gapsMs } = drain(25_000 / ms, flatOut(ms), { lateMs: 30 });
    expect(clockMs / 25_000).toBeCloseTo(1, 2);
    expect(gapsMs).toBeCloseTo(0);
  },
);

test.each([0, 30])(
  'a gap after every tenth mail is lost for good, with timers %i ms late',
  (lateMs) => {
    const gapAfter = (mail) => (mail % 10 === 4 ? 45 : 0);
    expect(drain(300, flatOut(40), { lateMs, gapAfter })).toEqual({
      clockMs: 300 * 40 + 30 * 45 + lateMs,
      gapsMs: 30 * 45,
    });
  },
);

test('a stall is no late timer, so only its first 300 ms are made up for', () => {
  expect(drain(2, flatOut(40), { lateMs: 3_000 }).gapsMs).toBe(2_700);
});

test('a share of capacity spaces mails out, and makes none of them slower', () => {
  const pacer = new Pacer();
  const tenth = { handlerMs: 0.5, slotMs: 5 };
  const starts = [pacer.book(tenth, 0, 1), pacer.book(tenth, 0, 1.5), pacer.book(tenth, 30, 31)];
  expect(starts).toEqual([1, 6, 31]);
});

test('an idle worker saves up no credit, and a wait that was meant is no gap', () => {
  const gapsMs = [];
  const pacer = new Pacer((gapMs) => gapsMs.push(gapMs));
  pacer.book(flatOut(5), 0, 0);
  pacer.noteDone(5, 100);
  expect(pacer.book(flatOut(5), 5_000, 5_001)).toBe(5_001);
  pacer.rest();
  expect(pacer.book(flatOut(5), 0, 60_000)).toBe(60_000);
  expect(gapsMs).toEqual([]);
});

test('a fast worker gives way every hundred mails, one worker to a turn', async () => {
  const pacer = new Pacer();
  const sends = range(300)
    .map(() => pacer.take(flatOut(1e-6), 0))
    .filter(Boolean);
  expect(sends).toHaveLength(3);
  const order = [];
  await Promise.all(
    sends.map(async (send) => {
      await send;
      order.push('worker');
      setImmediate(() => order.push('other work'));
    }),
  );
  expect(order.slice(0, 4)).toEqual(['worker', 'worker', 'other work', 'worker']);
});
