import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inClockOrder } from './clock';
import { readImport } from './import';
import { serialiseLog } from './log';
import { mergeLogs } from './merge';
import { eventsInForce, lastAnswer, resetOf, standingResets, timesFor } from './progress';
import { dueTimesMs } from './schedule';

const DAY_MS = 86_400_000;
const YEAR_MS = 365 * DAY_MS;
const TODAY_MS = Date.UTC(2026, 5, 1, 12);
const CARDS = ['a', 'b', 'c'];

const answer = (cardId, isCorrect = true) => ({ type: 'answer', cardId, isCorrect });
const add = (log, event, clockMs, id = `${log.length}`) =>
  mergeLogs(log, [{ ...event, id, ...timesFor(event, log, clockMs) }]);
const dueOf = (log, nowMs) => dueTimesMs(eventsInForce(log), nowMs);
const rightOnDays = (days) =>
  days.reduce((log, day) => add(log, answer('a'), TODAY_MS + day * DAY_MS), []);
const dueAfterDays = (days) => dueOf(rightOnDays(days), TODAY_MS + days.at(-1) * DAY_MS).get('a');

test('after an answer from next year and a reset, every card of the lesson starts afresh', () => {
  let log = add([], answer('a'), TODAY_MS + YEAR_MS);
  log = add(log, resetOf(CARDS, log), TODAY_MS);
  for (const id of CARDS) log = add(log, answer(id), TODAY_MS);
  expect([...dueOf(log, TODAY_MS).values()]).toEqual(CARDS.map(() => dueAfterDays([0])));
});

test('stored answers that a reset had carried into next year are due at once, until given again', () => {
  const stored = [
    answer('a'),
    { type: 'reset', subjectIds: CARDS, eventIds: ['0'] },
    answer('b'),
  ].map((event, index) => ({ ...event, id: `${index}`, atMs: TODAY_MS + YEAR_MS + index }));
  expect(dueOf(stored, TODAY_MS).get('b')).toBe(0);
  expect(dueOf(add(stored, answer('b'), TODAY_MS), TODAY_MS).get('b')).toBe(dueAfterDays([0, 0]));
});

test('a clock that is some hours ahead makes nothing due at once', () => {
  expect(dueOf(rightOnDays([0.5]), TODAY_MS).get('a')).toBe(dueAfterDays([0.5]));
});

test.each([
  ['ahead', [0, 3, 368, 17, 70], [0, 3, 3, 17, 70]],
  ['ahead twice', [0, 3, 368, 368, 17], [0, 3, 3, 3, 17]],
  ['behind', [0, 3, -362, 17, 70], [0, 3, 3, 17, 70]],
])('a clock that was a year %s neither lengthens a card’s gaps nor loses them', (_, days, real) => {
  expect(dueAfterDays(days)).toBe(dueAfterDays(real));
});

test('work from the future does not stay the latest', () => {
  const log = add(add([], answer('a'), TODAY_MS + YEAR_MS), answer('b'), TODAY_MS);
  expect(inClockOrder(log, TODAY_MS).map(({ cardId }) => cardId)).toEqual(['a', 'b']);
});

const steps = fc.array(
  fc.record({
    device: fc.nat(1),
    action: fc.constantFrom('answer', 'answer', 'answer', 'reset', 'undo', 'import'),
    cardId: fc.constantFrom(...CARDS),
    isCorrect: fc.boolean(),
    waitMs: fc.integer({ min: 1_000, max: 20 * DAY_MS }),
    errorMs: fc.oneof(
      fc.constant(0),
      fc.integer({ min: -2 * YEAR_MS, max: 2 * YEAR_MS }),
      fc.constantFrom(-100 * YEAR_MS, 8_000 * YEAR_MS),
    ),
  }),
  { maxLength: 30, size: 'max' },
);

/** Plays the steps on two devices, and returns their merged log and the true time at the end. */
function play(drawn, errorMsOf) {
  const logs = [[], []];
  let nowMs = TODAY_MS;
  for (const [index, step] of drawn.entries()) {
    const { device, action, cardId, isCorrect } = step;
    const log = logs[device];
    nowMs += step.waitMs;
    const record = (event) => (logs[device] = add(log, event, nowMs + errorMsOf(step), `${index}`));
    if (action === 'import')
      logs[device] = mergeLogs(log, readImport(serialiseLog(logs[1 - device])).events);
    if (action === 'reset')
      expect(standingResets(record(resetOf(CARDS, log))).at(-1).id).toBe(`${index}`);
    if (action === 'undo')
      for (const { id } of standingResets(log))
        logs[device] = add(logs[device], { type: 'undo', resetId: id }, nowMs, `${index} ${id}`);
    if (action === 'answer')
      expect(lastAnswer(eventsInForce(record(answer(cardId, isCorrect))), cardId).id).toBe(
        `${index}`,
      );
  }
  const { events, error } = readImport(serialiseLog(mergeLogs(...logs)));
  expect(error).toBeUndefined();
  return { log: events, nowMs };
}

test('wrong clocks on two devices hide no answer, and move no card that was answered under true ones', () => {
  const idsInForce = ({ log }) => new Set(eventsInForce(log).map(({ id }) => id));
  fc.assert(
    fc.property(steps, (drawn) => {
      const right = play(drawn, () => 0);
      const wrong = play(drawn, ({ action, cardId, errorMs }) =>
        action === 'answer' && cardId === 'b' ? 0 : errorMs,
      );
      expect(idsInForce(wrong)).toEqual(idsInForce(right));
      expect(dueOf(wrong.log, wrong.nowMs).get('b')).toBe(dueOf(right.log, right.nowMs).get('b'));
    }),
    { seed: 6, numRuns: 80 },
  );
});

test('whatever the clocks said, a miss put right under a true one comes back after one night', () => {
  fc.assert(
    fc.property(steps, (drawn) => {
      const { log, nowMs } = play(drawn, ({ errorMs }) => errorMs);
      const corrected = add(add(log, answer('a', false), nowMs, 'miss'), answer('a'), nowMs, 'hit');
      const waitMs = dueOf(corrected, nowMs).get('a') - nowMs;
      expect(waitMs).toBeGreaterThan(0);
      expect(waitMs).toBeLessThan(1.1 * DAY_MS);
    }),
    { seed: 7, numRuns: 80 },
  );
});
