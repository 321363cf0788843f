import { expect, test } from 'vitest';
import { definitionOf, scenarioSchema } from '../../lab/scenario';
import { Fairness } from './fairness';
import { Measurements } from './measurements';
import { Stalls } from './stalls';

/** A run of a lab with its usual settings, in which the server stalled once, at 1 s. */
function runWithStall(lab, stallMs) {
  const scenario = scenarioSchema.parse({ lab });
  const stalls = new Stalls(() => []);
  stalls.add({ fromMs: 1_000, toMs: 1_000 + stallMs });
  const frame = { measurements: {}, tasksDone: [] };
  const sets = definitionOf(scenario).measurements(scenario.settings);
  return { frame, report: new Measurements(sets, new Fairness(stalls), frame).report };
}

const waited = (waitMs, createdAtMs = 990) => ({ value: waitMs, waits: [{ createdAtMs, waitMs }] });

test.each([
  ['a hit, with a short stall', 56, { ...waited(118) }, true, ['lanes-met']],
  [
    'a miss that the stall may have caused',
    3_000,
    { ...waited(3_050), missesTask: true },
    undefined,
    [],
  ],
  ['a miss by far more than the stall', 3_000, { ...waited(9_000), missesTask: true }, true, []],
])('against a target of 2 s, %s is marked', (_what, stallMs, result, isSettled, tasksDone) => {
  const { frame, report } = runWithStall('design', stallMs);
  report('urgent-p99', result);
  const marked = {
    value: result.value,
    caveat: expect.stringMatching(/stalled/),
    isDisturbed: true,
  };
  expect(frame).toEqual({ measurements: { 'urgent-p99': { ...marked, isSettled } }, tasksDone });
});

test.each([
  [56, ['backlog-drained']],
  [3_000, []],
])(
  'a comparison ticks when all its figures are in, if a stall of %i ms leaves it clear',
  (stallMs, tasksDone) => {
    const { frame, report } = runWithStall('lanes', stallMs);
    report('two-lanes.longest-urgent-wait', waited(stallMs + 15));
    expect(frame.tasksDone).toEqual([]);
    report('one-topic.longest-urgent-wait', waited(25_000));
    expect(frame.tasksDone).toEqual(tasksDone);
  },
);

test('a result that names no time is judged by the whole run, and one that is not declared is an error', () => {
  const stalls = new Stalls(() => [0]);
  const frame = { measurements: {}, tasksDone: [] };
  const measurements = new Measurements(
    [{ names: ['late'], kind: 'count', task: 'seen' }],
    new Fairness(stalls),
    frame,
  );
  measurements.liveSinceMs -= 1_000;
  expect(measurements.report('late', { value: 3 }).isDisturbed).toBe(true);
  expect(frame.tasksDone).toEqual([]);
  expect(() => measurements.report('early', { value: 3 })).toThrow(/no measurement “early”/);
});

test('a result gives way only to one that is as good', () => {
  const { frame, report } = runWithStall('share', 3_000);
  const shownAfter = (result) => (
    report('reset-wait', result),
    frame.measurements['reset-wait'].value
  );
  const [inDoubt, settled, fair] = [waited(3_100), waited(8_000), waited(5_000, 9_000)];
  const results = [
    inDoubt,
    settled,
    inDoubt,
    fair,
    settled,
    { ...waited(1, 9_000), caveat: 'paused' },
    waited(5_100, 9_000),
  ];
  expect(results.map(shownAfter)).toEqual([3_100, 8_000, 8_000, 5_000, 5_000, 5_000, 5_100]);
});
