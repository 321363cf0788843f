import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RACE_DESIGN_IDS, TRAFFIC_SHAPE_IDS } from './plan';
import { fromQuery, toQuery } from './link';

const DEFAULTS = { designs: ['one-topic'], traffic: 'backlog', seed: 7 };

test('a link reproduces any settings', () => {
  const settings = fc.record({
    designs: fc.shuffledSubarray(RACE_DESIGN_IDS, { minLength: 1, maxLength: 4 }),
    traffic: fc.constantFrom(...TRAFFIC_SHAPE_IDS),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(settings, (settings) => {
      expect(fromQuery(toQuery(settings), DEFAULTS)).toEqual({ settings });
    }),
    { seed: 3 },
  );
});

test('a link that was typed or re-encoded reads the same', () => {
  expect(
    fromQuery('?Designs=Two-Lanes%2C+one-topic,two-lanes,&traffic=SURGE&utm=x', DEFAULTS),
  ).toEqual({
    settings: { designs: ['two-lanes', 'one-topic'], traffic: 'surge', seed: 7 },
  });
  expect(fromQuery('?utm=x', DEFAULTS)).toBeNull();
});

test.each([
  ['?designs=constructor', /unknown design, “constructor”/],
  [`?designs=${RACE_DESIGN_IDS.join()}`, /a race takes 4/],
  ['?traffic=storm', /unknown traffic shape/],
  ['?seed=-1', /seed/],
])('%s is refused with its cause', (query, cause) => {
  expect(fromQuery(query, DEFAULTS).error).toMatch(cause);
});
