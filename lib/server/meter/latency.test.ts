import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PeriodLatency, RecentLatency, summarise } from './latency';

test('percentiles are by nearest rank, and of nothing there are none', () => {
  const descending = Array.from({ length: 200 }, (_, index) => 200 - index);
  expect(summarise(descending)).toEqual({ count: 200, p50Ms: 100, p99Ms: 198, maxMs: 200 });
  expect([summarise([]), new PeriodLatency().summary(), new RecentLatency().summary(0)]).toEqual([
    null,
    null,
    null,
  ]);
});

test('recent latency forgets after five seconds', () => {
  const recent = new RecentLatency();
  recent.record(25_000, 0);
  recent.record(9, 3_000);
  expect([4_000, 6_000, 9_000].map((atMs) => recent.summary(atMs)?.maxMs)).toEqual([
    25_000,
    9,
    undefined,
  ]);
});

test('a period’s figures lie between its samples and keep the exact maximum', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 3_600_000 }), { minLength: 1, size: 'medium' }),
      (samples) => {
        const period = new PeriodLatency();
        for (const ms of samples) period.record(ms);
        const [approximate, exact] = [period.summary(), summarise(samples)];
        expect(approximate).toMatchObject({ count: exact.count, maxMs: exact.maxMs });
        expect(approximate.p50Ms / exact.p50Ms).toBeCloseTo(1, 2);
        expect(approximate.p99Ms / exact.p99Ms).toBeCloseTo(1, 2);
      },
    ),
    { seed: 1 },
  );
});
