import { expect, test } from 'vitest';
import { heatOf } from '../../../lab/race/heat';
import { planArrivals } from './arrivals';
import { Scorecard } from './scorecard';

const mail = (kind, user, atMs = 0) => ({ kind, user, atMs });

function scorecardAfter(arrivals, sends) {
  const scorecard = new Scorecard(arrivals);
  for (const [sequence, atMs] of sends) scorecard.recordSent(sequence, arrivals[sequence], atMs);
  return scorecard;
}

test('a lane that sent one quick mail and then stopped is starved, not fast', () => {
  const scorecard = scorecardAfter([mail('urgent', 'a'), mail('urgent', 'b', 100)], [[0, 40]]);
  expect(scorecard.scoreAt(1_000).urgent.isStarved).toBe(false);
  expect(scorecard.scoreAt(5_100)).toMatchObject({
    urgent: { created: 2, sent: 1, oldestWaitingMs: 5_000, isStarved: true },
    urgentWait: { p99Ms: 5_000 },
    bulk: { created: 0, oldestWaitingMs: null, isStarved: false },
  });
});

test('overtaking is counted for one user only, by kind, and a repeat is no second send', () => {
  const arrivals = [
    mail('bulk', 'other'),
    mail('bulk', 'a'),
    mail('bulk', 'a'),
    mail('urgent', 'a'),
  ];
  expect(
    scorecardAfter(arrivals, [
      [1, 1],
      [2, 2],
      [3, 3],
    ]).scoreAt(9).overtook,
  ).toEqual({ ownKind: 0, otherKind: 0 });
  expect(
    scorecardAfter(arrivals, [
      [3, 1],
      [2, 2],
      [1, 3],
      [1, 4],
    ]).scoreAt(9),
  ).toMatchObject({
    overtook: { ownKind: 1, otherKind: 1 },
    bulk: { sent: 2 },
    duplicates: 1,
  });
});

test('the arrivals depend on the seed, and not on the designs', () => {
  const arrivalsOf = (designs, seed) => planArrivals(heatOf({ designs, traffic: 'flood', seed }));
  expect(arrivalsOf(['one-topic'], 1)).toEqual(arrivalsOf(['two-lanes', 'bucket-priority'], 1));
  expect(arrivalsOf(['one-topic'], 1)).not.toEqual(arrivalsOf(['one-topic'], 2));
});
