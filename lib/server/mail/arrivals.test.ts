import { expect, test } from 'vitest';
import { atRandom, inBatches, runArrivals } from './arrivals';
import { nowMs } from '../meter/clock';

const gaps = (seed) => Array.from({ length: 10_000 }, atRandom(5, seed));

test('a seed fixes the arrivals, and they average the asked rate', () => {
  expect(gaps(7)).toEqual(gaps(7));
  expect(gaps(7)).not.toEqual(gaps(8));
  expect(gaps(7).reduce((sum, gap) => sum + gap) / 10_000 / 200).toBeCloseTo(1, 1);
});

test('arrivals keep their intended times when the loop is held up, and never come early', async () => {
  const stop = new AbortController();
  const intended = [];
  const arrivals = runArrivals(
    () => 2,
    stop.signal,
    (atMs) => {
      expect(nowMs()).toBeGreaterThanOrEqual(atMs);
      while (intended.length === 1 && nowMs() < atMs + 20);
      if (intended.push(atMs) === 20) stop.abort();
    },
  );
  await expect(arrivals).rejects.toThrow(/abort/);
  expect(intended[19] - intended[0]).toBeCloseTo(38);
});

test.each([0.5, 7, 120, 5_000])(
  'an even flow of %d a second keeps its rate, in fifths of a second',
  (perSecond) => {
    const gapsMs = Array.from({ length: 2 * perSecond }, inBatches(perSecond));
    expect(gapsMs.reduce((sum, gapMs) => sum + gapMs)).toBe(2_000);
    expect(gapsMs.filter((gapMs) => gapMs % 200 !== 0)).toEqual([]);
  },
);
