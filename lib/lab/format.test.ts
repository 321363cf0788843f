import { expect, test } from 'vitest';
import { formatCount, formatDuration, formatRoundIn } from './format';

test.each([
  [null, '–'],
  [0, '0 ms'],
  [0.4, '<1 ms'],
  [9.4, '9 ms'],
  [999.6, '1.0 s'],
  [23_404, '23.4 s'],
  [119_990, '2.0 min'],
])('%s ms reads as %s', (ms, text) => {
  expect(formatDuration(ms).replace('\u00a0', ' ')).toBe(text);
});

test('an unknown count is not zero, and a round figure has no decimal', () => {
  expect([null, undefined, 0, 50_000].map(formatCount)).toEqual(['–', '–', '0', '50,000']);
  expect(formatRoundIn('ms', 25_000)).toBe('25\u00a0s');
});
