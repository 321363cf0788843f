import { quantile, range } from 'd3-array';
import { randomExponential, randomLcg } from 'd3-random';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capacityPerSecond } from '../pace';
import { decisionsFor, headlineOf } from './advice';
import { EXAMPLE, ORDERINGS, RANGES } from './demand';
import { EXAMPLE_NAMES } from './names';
import { alternativesTo, obstacleTo } from './nearest';
import { lanesOf, planFor, workerCount } from './plan';
import { aheadByChance, drainMs, highestRate, worstWaitMs } from './queueing';
import { rejectedOptions } from './rejected';
import { demandSchema } from './definition';
import { TRIAL_LIMITS, trialOf } from './trial';

const ROUNDING = 1 + 1e-6;

/** Evenly spread over the orders of magnitude. */
const between = (min, max) =>
  fc.integer({ min: 0, max: 1_000 }).map((step) => {
    return Number((min * (max / min) ** (step / 1_000)).toPrecision(3));
  });
const orZero = (amounts) => fc.oneof({ arbitrary: amounts, weight: 4 }, fc.constant(0));
const inRange = (name, min = RANGES[name].min) => between(min, RANGES[name].max);

const usual = fc.record({
  urgentPerSecond: between(0.1, 500),
  bulkPerSecond: orZero(between(1, 5_000)),
  burst: orZero(between(10, 1e6).map(Math.round)),
  burstDeadlineSeconds: between(60, 86_400),
  handlerMs: between(1, 2_000),
  quotaPerSecond: fc.option(between(10, 50_000), { freq: 3 }),
  targetMs: between(100, 600_000),
  ordering: fc.constantFrom(...ORDERINGS),
});
const extreme = fc.record({
  ...Object.fromEntries(
    Object.keys(RANGES).map((name) => [name, inRange(name, RANGES[name].min || 1)]),
  ),
  burst: orZero(inRange('burst', 1).map(Math.round)),
  quotaPerSecond: fc.option(inRange('quotaPerSecond'), { freq: 3 }),
  ordering: fc.constantFrom(...ORDERINGS),
});
const demands = fc.oneof(usual, extreme);

const forAll = (arbitrary, check, numRuns = 1_000) =>
  fc.assert(fc.property(arbitrary, check), { seed: 11, numRuns });
const forAllPlans = (check) =>
  forAll(demands.filter(planFor), (demand) => check(demand, planFor(demand)));

test.each([0.2, 0.5, 0.8])(
  'the queueing formula agrees with a counted queue at %d busy',
  (busy) => {
    const nextGap = randomExponential.source(randomLcg(1))(busy);
    let ahead = 0;
    const found = range(2_000_000).map(() => (ahead = Math.max(0, ahead + 1 - nextGap())));
    expect(aheadByChance(busy) / quantile(found, 0.999)).toBeCloseTo(1, 1);
  },
);

test('the lesson’s table and worked example are what the tool works out', () => {
  expect([0.2, 0.5, 0.8].map((busy) => Math.round(aheadByChance(busy)))).toEqual([2, 5, 16]);
  const workers = lanesOf(planFor(EXAMPLE)).map(({ workers }) => [
    workers.count,
    Math.round(capacityPerSecond(workers)),
  ]);
  expect(workers).toEqual([
    [1, 25],
    [5, 115],
  ]);
  expect(planFor({ ...EXAMPLE, burst: 50 }).design).toBe('one-topic');
  expect(planFor({ ...EXAMPLE, quotaPerSecond: 60 })).toBeNull();
});

test('a plan meets the target and the deadline, within the quota and the ordering need', () => {
  forAllPlans((demand, plan) => {
    const lanes = lanesOf(plan);
    const total = (valueOf) => lanes.reduce((sum, lane) => sum + valueOf(lane), 0);
    expect(worstWaitMs(plan.urgent.workers, plan.urgent.load)).toBeLessThanOrEqual(demand.targetMs);
    expect(drainMs(plan.bulk.workers, plan.bulk.load)).toBeLessThanOrEqual(
      demand.burstDeadlineSeconds * 1_000 * ROUNDING,
    );
    expect(total(({ workers }) => capacityPerSecond(workers))).toBeLessThanOrEqual(
      (demand.quotaPerSecond ?? Infinity) * ROUNDING,
    );

    // The same again, from first principles.
    expect(total(({ load }) => load.perSecond)).toBe(demand.urgentPerSecond + demand.bulkPerSecond);
    for (const { workers, load } of lanes) {
      expect(workers.slotMs).toBeGreaterThanOrEqual(demand.handlerMs);
      expect((load.perSecond * workers.slotMs) / 1_000 / workers.count).toBeLessThanOrEqual(
        0.8 * ROUNDING,
      );
    }
    if (plan.design === 'one-topic') {
      expect(demand.burst / capacityPerSecond(plan.bulk.workers)).toBeLessThan(
        demand.targetMs / 1_000,
      );
    } else {
      expect(['none', 'within-kind']).toContain(demand.ordering);
    }
    if (demand.ordering === 'total') expect(workerCount(plan)).toBe(1);
  });
});

test('with no quota, no lane has a worker too many', () => {
  forAll(usual, (drawn) => {
    const demand = { ...drawn, quotaPerSecond: null };
    const plan = planFor(demand);
    for (const lane of plan ? lanesOf(plan).filter(({ workers }) => workers.count > 1) : []) {
      const fewer = { ...lane.workers, count: lane.workers.count - 1 };
      const waitMs = worstWaitMs(fewer, lane.load);
      const isLate = lane === plan.urgent && waitMs > demand.targetMs;
      const isSlow = drainMs(fewer, lane.load) > demand.burstDeadlineSeconds * 1_000;
      expect(isLate || isSlow || waitMs === Infinity).toBe(true);
    }
  });
});

test('easing a demand never makes it impossible', () => {
  forAllPlans((demand) => {
    for (const easier of [
      { targetMs: demand.targetMs * 2 },
      { burst: Math.floor(demand.burst / 2) },
      { quotaPerSecond: null },
      { ordering: 'none' },
    ]) {
      expect(planFor({ ...demand, ...easier }), JSON.stringify(easier)).not.toBeNull();
    }
  });
});

test('every impossible demand has alternatives, and the lab accepts each of them', () => {
  const impossible = demands.filter((demand) => !planFor(demand));
  forAll(
    impossible,
    (demand) => {
      expect(demandSchema.safeParse(demand).error.message).toContain('impossible');
      const alternatives = alternativesTo(demand);
      expect(alternatives).not.toHaveLength(0);
      for (const { demand: nearest, change } of alternatives) {
        expect(demandSchema.safeParse(nearest).error).toBeUndefined();
        expect(change).not.toBe('');
      }
    },
    100,
  );
});

test.each([
  [{ targetMs: 50 }, 'targetMs'],
  [{ quotaPerSecond: 60 }, 'quotaPerSecond'],
  [{ ordering: 'across-kinds' }, 'ordering'],
  [{ bulkPerSecond: 1e6, quotaPerSecond: null }, 'handlerMs'],
])('%j is blamed on %s', (change, field) => {
  expect(obstacleTo({ ...EXAMPLE, ...change }).field).toBe(field);
});

test('the nearest quota is the smallest that works, to two digits', () => {
  const [{ demand }] = alternativesTo({ ...EXAMPLE, quotaPerSecond: 60 });
  expect(demand).toEqual({ ...EXAMPLE, quotaPerSecond: 120 });
  expect(planFor({ ...EXAMPLE, quotaPerSecond: 110 })).toBeNull();
});

test('a trial fits the machine, keeps each worker as busy, and says how it was scaled', () => {
  forAllPlans((demand, plan) => {
    const { race, targetMs, scalings } = trialOf(demand, plan);
    const workersOf = ({ workers }) => [workers.urgent, workers.bulk];
    const capacityOf = (shown) =>
      workersOf(shown).reduce((sum, workers) => sum + capacityPerSecond(workers), 0);
    const [recommended] = race.designs;
    const { urgent, bulk } = recommended.workers;

    expect(urgent.count + bulk.count).toBeLessThanOrEqual(TRIAL_LIMITS.workers);
    expect(capacityOf(recommended)).toBeLessThanOrEqual(TRIAL_LIMITS.perSecond * ROUNDING);
    expect(race.traffic.backlog).toBeLessThanOrEqual(12_000);
    expect(race.designs.at(-1).id).toBe('one-topic');
    expect(capacityOf(race.designs.at(-1))).toBeCloseTo(capacityOf(recommended));
    expect(race.traffic.perSecond.urgent / capacityPerSecond(urgent)).toBeCloseTo(
      demand.urgentPerSecond / capacityPerSecond(plan.urgent.workers),
      9,
    );
    expect(targetMs).toBeLessThan(Infinity);
    if (scalings.length === 0) {
      expect(race.traffic.backlog).toBe(demand.burst);
      expect(race.traffic.perSecond.bulk).toBeCloseTo(demand.bulkPerSecond);
      expect(Math.abs(targetMs - demand.targetMs)).toBeLessThan(1);
    }
  });
});

test('one topic is not called enough when only the ordering need forces it', () => {
  const demand = { ...EXAMPLE, ordering: 'across-kinds', quotaPerSecond: null };
  expect(headlineOf(demand, planFor(demand))).toBe('Your ordering needs one topic');
});

test('the rate that the warning is based on is the last to meet the target', () => {
  forAllPlans(({ targetMs }, { urgent: { workers, load } }) => {
    const perSecond = highestRate(workers, load, targetMs);
    expect(worstWaitMs(workers, { ...load, perSecond })).toBeLessThanOrEqual(targetMs);
    expect(worstWaitMs(workers, { ...load, perSecond: perSecond * 1.01 })).toBeGreaterThan(
      targetMs,
    );
  });
});

test('no advice holds a figure that could not be worked out', () => {
  forAllPlans((demand, plan) => {
    const advice = [
      decisionsFor(demand, plan, EXAMPLE_NAMES),
      rejectedOptions(demand, plan),
      trialOf(demand, plan).scalings,
    ];
    expect(JSON.stringify(advice)).not.toMatch(/NaN|Infinity|undefined| -\d/);
  });
});
