import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortened, size } from './sizing';

const demands = fc.record({
  perSecond: fc.integer({ min: 1, max: 100_000 }),
  handlerMs: fc.integer({ min: 1, max: 1_000 }),
  outageSeconds: fc.nat(3_600),
  catchUpSeconds: fc.integer({ min: 1, max: 3_600 }),
});

test('the answer is the fewest partitions that catch up in time, however the run is shortened', () => {
  fc.assert(
    fc.property(demands, (demand) => {
      const { perSecond, handlerMs, outageSeconds, catchUpSeconds } = demand;
      // In whole numbers, so that this shares no rounding with the code.
      const suffices = (count) =>
        count * 1_000 * catchUpSeconds >= perSecond * (outageSeconds + catchUpSeconds) * handlerMs;
      const { partitions, tooFew } = size(demand);
      expect([suffices(partitions), suffices(partitions - 1)]).toEqual([true, false]);
      expect(tooFew * 1_000).toBeLessThan(perSecond * handlerMs);
      expect(size(shortened(demand)).partitions).toBe(partitions);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test('an exact fit is not rounded up', () => {
  expect(
    size({ perSecond: 1_000, handlerMs: 15, outageSeconds: 0, catchUpSeconds: 1 }).partitions,
  ).toBe(15);
});
