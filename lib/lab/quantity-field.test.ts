import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RANGES } from '../planner/demand';
import { COUNT, MILLISECONDS, RATE, readField, SECONDS } from './quantity-field';

test.each([
  [RATE, '10 per hour'],
  [RATE, '100 per minute'],
  [RATE, '50,000 per day'],
  [RATE, '3,000,000 per month'],
  [RATE, '1,255'],
  [RATE, '0.5'],
  [RATE, '0'],
  [SECONDS, '10 min'],
  [SECONDS, '90 s'],
  [SECONDS, '7 d'],
  [MILLISECONDS, '40 ms'],
  [MILLISECONDS, '1.5 s'],
  [MILLISECONDS, '1,125 ms'],
  [MILLISECONDS, '1.1250 ms'],
  [COUNT, '50,000'],
])('case %#: an amount is written back as it was typed', (kind, text) => {
  expect(kind.format(kind.parse(text).value)).toBe(text);
});

test('any rate is written shortly, and reads back within half a percent', () => {
  const isFaithful = (rate) => {
    const text = RATE.format(rate);
    return text.length <= 24 && Math.abs(RATE.parse(text).value / rate - 1) <= 0.005;
  };
  fc.assert(fc.property(fc.double({ min: 0.001, max: 1e8, noNaN: true }), isFaithful), { seed: 1 });
});

test.each([
  [RATE, RANGES.urgentPerSecond],
  [RATE, RANGES.quotaPerSecond],
  [RATE, { min: 1_000, max: 2_000 }],
  [COUNT, RANGES.burst],
  [COUNT, { min: 1, max: 100 }],
  [SECONDS, RANGES.burstDeadlineSeconds],
  [MILLISECONDS, RANGES.handlerMs],
  [MILLISECONDS, RANGES.targetMs],
])('case %#: a field takes every amount that its refusals name', (kind, range) => {
  const rule = { kind, ...range };
  const [, examples] = /Try (.+)\.$/.exec(readField(rule, 'lots').error);
  const [, least, most] = /^Use (.+) to (.+)\. Try/.exec(readField(rule, '1e12').error);
  for (const text of [...examples.split(' or '), least, most])
    expect(readField(rule, text)).toEqual({ value: expect.any(Number) });
});

test('a range is given in units that a person would type', () => {
  const quota = { kind: RATE, isOptional: true, ...RANGES.quotaPerSecond };
  expect(readField(quota, '1/month').error).toBe(
    'Use 1 per day to 100,000,000 a second. Try 50/s or 3k per hour, or leave it blank.',
  );
  expect(readField(quota, 'None')).toEqual({ value: null });
  expect(readField({ kind: COUNT, ...RANGES.burst }, '2.5').error).toMatch(/^Use a whole number/);
});
