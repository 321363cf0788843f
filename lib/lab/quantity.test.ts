import { expect, test } from 'vitest';
import { durationSuffixes, parseQuantity, parseRate } from './quantity';

test.each([
  '50000',
  ' 50,000 ',
  '50 000',
  '50\u202f000',
  '50’000',
  '50k',
  '50 K',
  '0.05m',
  '5e4',
  '5.000E+04',
  '50.000,00',
  '50000.0',
  '+50000',
])('%j is fifty thousand', (text) => expect(parseQuantity(text)).toEqual({ value: 50_000 }));

test.each([
  ['1,5', 1.5],
  ['.5', 0.5],
  ['0,125', 0.125],
  ['1.1k', 1_100],
  ['1.234.567', 1_234_567],
  ['12,34,567', 1_234_567],
])('%j is %d', (text, value) => expect(parseQuantity(text)).toEqual({ value }));

test.each([
  ['', /needed/],
  ['1.500', /two ways/],
  ['-3', /below zero/],
  ['1,2,3', /not a number/],
  ['1 2', /not a number/],
  ['2 s', /fits here/],
  ['2 constructor', /fits here/],
])('%j is refused', (text, cause) => expect(parseQuantity(text).error).toMatch(cause));

test('a duration is converted to the field’s unit', () => {
  const seconds = ['90', '1.5 min', '90s', '90 Seconds', '90000ms'].map(
    (text) => parseQuantity(text, durationSuffixes(1_000)).value,
  );
  expect(seconds).toEqual([90, 90, 90, 90, 90]);
});

test.each([
  '50',
  '50/s',
  '50 / sec',
  '50 a second',
  '3k/min',
  '3,000 per minute',
  '180k an hour',
  '4.32M/day',
])('%j is fifty a second', (text) => expect(parseRate(text)).toEqual({ value: 50 }));

test.each(['50/m', '50/', '1/2', '5 per month', '2 s'])('the rate %j is refused', (text) => {
  expect(parseRate(text)).toHaveProperty('error');
});
