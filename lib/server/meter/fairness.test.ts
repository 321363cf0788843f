import { range } from 'd3-array';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { nowMs } from './clock';
import { Fairness, since } from './fairness';
import { ServerDelay } from './server-delay';

let stalledMs;
let fairness;
const pass = (ms) => vi.advanceTimersByTime(ms);

/** A stall moves the clock and runs no timer. */
function stallServer(ms) {
  stalledMs += ms;
  pass(10);
}

function begin(basis) {
  const fromMs = nowMs();
  return () => fairness.judge({ span: since(fromMs), ...basis });
}

async function askBroker(timed, takesMs) {
  const answer = timed(Promise.resolve());
  pass(takesMs);
  await answer;
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setInterval', 'Date'], now: 0 });
  stalledMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => Date.now() + stalledMs);
  fairness = new Fairness(new ServerDelay().stalls);
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('every stall of the server counts, and a rate is unfair once a tenth of its time is lost', () => {
  const judge = begin({ plannedMs: 30_000 });
  const verdicts = range(5).map(() => (pass(1_000), stallServer(2_000), judge()));
  expect(verdicts).toEqual([
    undefined,
    ...[4, 6, 8, 10].map((s) => `the lab server stalled for ${s}.0\u00a0s`),
  ]);
});

test('a stall spoils only the waits that it falls in, and only if it is a good part of them', () => {
  const createdAtMs = nowMs();
  pass(100);
  stallServer(200);
  pass(30_000);
  const verdictOn = (fromMs, waitMs) =>
    fairness.judge({ waits: [{ createdAtMs: createdAtMs + fromMs, waitMs }] });
  expect(verdictOn(90, 230)).toBe('the lab server stalled for 200\u00a0ms');
  expect([verdictOn(0, 90), verdictOn(320, 500), verdictOn(0, 25_000)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a broker that has not answered yet has stalled, and two slow requests are one stall', async () => {
  const timers = [fairness.requestTimer(), fairness.requestTimer()];
  for (const timed of timers) await askBroker(timed, 10);
  const judge = begin();
  for (const timed of timers) void timed(new Promise(() => undefined));
  pass(3_020);
  expect(judge()).toBe('the broker stalled for 3.0\u00a0s');
});

test('the distance to an outside cluster is no stall, and no want of CPU', async () => {
  const [timed, noteGap, judge] = [fairness.requestTimer(), fairness.gapCounter(), begin()];
  for (const takesMs of [150, 120, 200, 140]) {
    await askBroker(timed, takesMs);
    noteGap(takesMs);
  }
  expect(judge()).toBeUndefined();
});

test('one worker that stands idle over waiting mail spoils a rate, and sooner where little is spare', async () => {
  await askBroker(fairness.requestTimer(), 0);
  const [noteGap] = [fairness.gapCounter(), fairness.gapCounter()];
  noteGap(9_000);
  const judges = [begin(), begin({ leverage: 4 })];
  pass(10_000);
  noteGap(505);
  expect(judges.map((judge) => judge())).toEqual([
    undefined,
    'the workers were short of CPU for 500\u00a0ms',
  ]);
});
