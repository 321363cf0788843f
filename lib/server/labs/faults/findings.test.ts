import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { faults } from '../../../lab/faults/definition';
import { Fairness } from '../../meter/fairness';
import { Measurements } from '../../meter/measurements';
import { Stalls } from '../../meter/stalls';
import { FrameFeed } from '../../runs/frame-feed';
import { Findings } from './findings';

/** Reviews each step in turn: the stage, and every probe so far. */
function review(fault, ...steps) {
  const feed = new FrameFeed();
  const fairness = new Fairness(new Stalls(() => []));
  const { report } = new Measurements(faults.measurements({ fault }), fairness, feed.frame);
  const findings = new Findings(
    fault,
    feed.reporter(() => 0, report),
  );
  for (const [stage, probes] of steps) {
    findings.review(
      stage,
      probes.map((probe, sequence) => ({ sequence, createdAtMs: 0, lostMs: 0, ...probe })),
    );
  }
  return feed.frame;
}

const sent = (stage, waitMs) => ({ stage, waitMs, isSent: true });
const booking = (isRight) => ({ ...sent('broken', 20), isRight });

test('a reset that is held up counts although the fix is already in', () => {
  for (const held of [sent('broken', 1_900), sent('fixed', 1_900)]) {
    const steps = [
      ['broken', []],
      ['fixed', [held]],
    ];
    expect(review('shared-quota', ...steps).tasksDone).toEqual(['broken']);
    steps.push(['fixed', [held, sent('fixed', 70)]]);
    expect(review('shared-quota', ...steps).tasksDone).toEqual(['broken', 'fixed']);
  }
});

test('a fix that comes before any harm cures nothing', () => {
  const early = sent('fixed', 25);
  const steps = [
    ['broken', []],
    ['fixed', [early]],
  ];
  expect(review('blocked-loop', ...steps).tasksDone).toEqual([]);
  steps.push(['broken', [early, sent('broken', 400)]]);
  expect(review('blocked-loop', ...steps).tasksDone).toEqual(['broken']);
});

test('the share of wrong bookings is of ten, whatever their outcome', () => {
  const bookings = range(10).map((at) => booking(at >= 7));
  expect(review('key-in-both', ['broken', bookings.slice(0, 9)]).measurements).toEqual({});
  expect(review('key-in-both', ['broken', bookings]).measurements).toEqual({
    'wrong-percent': { value: 70 },
  });
});

test('a fault that was on too briefly is measured again, from its second break alone', () => {
  const first = [sent('broken', 900)];
  const steps = [
    ['broken', first],
    ['fixed', first],
  ];
  const waitAfter = () => review('shared-quota', ...steps).measurements['wait-when-broken'];
  expect(waitAfter()).toEqual({ value: 900, caveat: 'the fault was on too briefly' });
  steps.push(['broken', [...first, sent('broken', 800), sent('broken', 2_050)]]);
  expect(waitAfter()).toEqual({ value: 2_050 });
});

test('a reset that a stall held up shows no fault, and one after the queue has built up again is measured', () => {
  const stalled = [
    sent('broken', 25),
    { ...sent('broken', 3_000), lostMs: 2_900, alsoLostMs: { 'the broker stalled': 2_900 } },
  ];
  expect(review('shared-quota', ['broken', stalled])).toMatchObject({
    tasksDone: [],
    measurements: {
      'wait-when-broken': {
        value: 3_000,
        caveat: 'the broker stalled for 2.9\u00a0s',
        isDisturbed: true,
      },
    },
  });
  const { measurements } = review(
    'shared-quota',
    ['broken', stalled],
    ['broken', [...stalled, sent('broken', 1_100)]],
    ['broken', [...stalled, sent('broken', 1_100), sent('broken', 2_050)]],
  );
  expect(measurements['wait-when-broken']).toEqual({ value: 2_050 });
});
