import fc from 'fast-check';
import { expect, test } from 'vitest';
import { size } from './sizing';
import { workingOf } from './working';

const tenths = (max) => fc.integer({ min: 1, max: 10 * max }).map((count) => count / 10);
const typed = fc.record({
  perSecond: fc.oneof(fc.integer({ min: 1, max: 100_000 }), tenths(500)),
  handlerMs: fc.oneof(fc.integer({ min: 1, max: 100 }), tenths(5_000)),
  outageSeconds: fc.nat(3_600),
  catchUpSeconds: fc.integer({ min: 1, max: 3_600 }),
});
const between = (min, max) => fc.double({ min, max, noNaN: true });
const anyInRange = fc.record({
  perSecond: between(0.01, 1e8),
  handlerMs: between(0.001, 3.6e6),
  outageSeconds: fc.oneof(fc.constant(0), between(0.001, 1e6)),
  catchUpSeconds: between(1, 1e6),
});

test('a quotient just over a whole number keeps the digits that say so', () => {
  expect(
    workingOf({ perSecond: 1_255, handlerMs: 8, outageSeconds: 60, catchUpSeconds: 300 }),
  ).toBe(
    'Needed: 1,255 + 1,255 × 60 ÷ 300 = 1,506 a second. One worker sends 125, and 1,506 ÷ 125 = 12.05, rounded up.',
  );
  expect(
    workingOf({ perSecond: 180, handlerMs: 20, outageSeconds: 60, catchUpSeconds: 300 }),
  ).toContain('216 ÷ 50 = 4.32,');
});

test('each step of the working gives the next, and the last gives the answer', () => {
  fc.assert(
    fc.property(fc.oneof(typed, anyInRange), (demand) => {
      const working = workingOf(demand);
      expect(working).not.toMatch(/\de|NaN|Infinity/);
      const [rate, , outage, catchUp, needed, worker, , , quotient] = working
        .match(/\d[\d,]*(\.\d+)?/g)
        .map((text) => Number(text.replaceAll(',', '')));
      const { partitions, neededPerSecond, workerPerSecond } = size(demand);
      expect(Math.ceil(quotient)).toBe(partitions);
      expect((rate + (rate * outage) / catchUp) / needed).toBeCloseTo(1, 2);
      expect(needed / worker / quotient).toBeCloseTo(1, 2);
      const isExactFit = Math.abs(neededPerSecond / workerPerSecond / partitions - 1) < 1e-11;
      if (!isExactFit) expect(Math.ceil((needed / worker) * (1 - 1e-14))).toBe(partitions);
    }),
    { seed: 5, numRuns: 5_000 },
  );
});
