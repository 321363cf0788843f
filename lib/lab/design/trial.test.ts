import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bookedMsOf } from '../pace';
import { EXAMPLE_SETTINGS as EXAMPLE, someDemands } from '../../planner/demands.test-data';
import { planFor } from '../../planner/plan';
import { TRIAL_LIMITS, trialOf } from './trial';
import { summaryOf, verdictOn } from './verdict';

const trialWith = (change) =>
  trialOf({ ...EXAMPLE, ...change }, planFor({ ...EXAMPLE, ...change }));
const resultOf = (id, p99Ms, count = 110, more = {}) => ({
  id,
  urgentWait: { p99Ms, count },
  urgent: { created: count },
  ...more,
});

test('a trial fits the machine, keeps up with its own mail, and says how it was scaled', () => {
  const check = (plan) => {
    const demand = plan.asked;
    const { race, targetMs, scalings, burstShare } = trialOf(demand, plan);
    const { perSecond, backlog } = race.traffic;
    for (const { workers, partitions } of race.designs) {
      expect(workers.urgent.count).toBeLessThanOrEqual(TRIAL_LIMITS.workers);
      expect(Math.max(...partitions)).toBeLessThanOrEqual(TRIAL_LIMITS.partitions);
    }
    const { urgent, bulk } = race.designs[0].workers;
    const capacity =
      (urgent.count * 1_000) / bookedMsOf(urgent) + (bulk.count * 1_000) / bookedMsOf(bulk);
    expect(perSecond.urgent + perSecond.bulk).toBeLessThan(Math.min(capacity, 1_001));
    expect(backlog).toBeGreaterThanOrEqual(0);
    expect(backlog).toBeLessThanOrEqual(6_001);
    expect([targetMs, burstShare].every((value) => value > 0 && value < Infinity)).toBe(true);
    expect(scalings.join()).not.toMatch(/NaN|Infinity|undefined| -\d/);
    if (scalings.length === 0) {
      expect([backlog, perSecond.urgent]).toEqual([demand.burst, demand.urgentPerSecond]);
      expect(Math.abs(targetMs - demand.targetMs)).toBeLessThan(1);
    }
  };
  fc.assert(fc.property(someDemands.map(planFor).filter(Boolean), check), {
    seed: 11,
    numRuns: 300,
  });
});

test('a run meets, misses, or says why it cannot tell', () => {
  const trial = trialWith({});
  const outcomeOf = (...given) => verdictOn(resultOf('two-lanes', ...given), trial).outcome;
  expect([outcomeOf(1_000), outcomeOf(1_001), outcomeOf(50, 99), outcomeOf(1_001, 3)]).toEqual([
    'Met',
    'Missed',
    'Cannot tell',
    'Missed',
  ]);
  const stalled = { disturbance: 'a stall', lostMs: 3_000 };
  expect([50, 3_050, 9_000].map((p99Ms) => outcomeOf(p99Ms, 110, stalled))).toEqual([
    'Met',
    'Not a fair test',
    'Missed',
  ]);
  const patient = trialWith({
    bulkPerSecond: 400,
    burst: 0,
    quotaPerSecond: null,
    targetMs: 3.6e6,
  });
  expect(summaryOf([resultOf('one-topic', 50)], patient).join(' ')).toMatch(
    /cannot tell.*could hardly miss/,
  );
});

test('a shortened burst does not flatter one topic', () => {
  const trial = trialWith({});
  expect(verdictOn(resultOf('one-topic', 900), trial)).toMatchObject({ outcome: 'Missed' });
});

test.each([
  [{}, /allows 30 ms for Kafka/],
  [{ targetMs: 50 }, /tight/],
  [{ troubles: ['bad-recipient'] }, /more than the plan’s margin/],
  [{ troubles: ['slow-tail'], targetMs: 300 }, /takes 400\sms by itself/],
  [{ troubles: ['killed-worker'] }, /after 6\ss.*p99 of 70\sms/],
])('a miss with %j is explained', (change, explanation) => {
  const result = resultOf('two-lanes', 6_000, 110, { afterTakeover: { p99Ms: 70 } });
  expect(summaryOf([result], trialWith(change))[1]).toMatch(explanation);
});

test('one topic that meets the target against the advice is explained', () => {
  const results = [resultOf('two-lanes', 50), resultOf('one-topic', 50)];
  expect(summaryOf(results, trialWith({}))[1]).toMatch(/One topic met it too/);
});
