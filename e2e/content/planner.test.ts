import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needsOneQueue } from '@/lib/lab/design/demand';
import { isTight, planFor } from '@/lib/lab/design/plan';
import { usualDemands } from '@/lib/lab/design/demands.test-data';
import { Simulation } from '../support/worker-simulation';

const cases = fc
  .sample(usualDemands, { seed: 13, numRuns: 1_000 })
  .map((demand) => ({ demand, plan: planFor(demand) }));
const planned = cases.filter(({ plan }) => plan);

const fleetOf = ({ design, workers, urgent, bulk, quota }) => ({
  isOneTopic: design === 'one-topic',
  workers,
  partitions: { urgent: urgent.partitions, bulk: bulk.partitions },
  sendsAtOnce: { urgent: urgent.sendsAtOnce, bulk: bulk.sendsAtOnce },
  quota,
});

/** Ways to use a quota, none of which makes more calls in any second than it allows. */
function quotasWithin({ quotaPerSecond }, usedShares, urgentShares) {
  if (quotaPerSecond === null) return [null];
  return usedShares.flatMap((used) =>
    urgentShares.map((urgentShare) => ({
      usedPerSecond: used * quotaPerSecond,
      urgentShare,
      aheadMs: 1_000 / used - 1_000,
    })),
  );
}

const demandsOf = (found) => found.map(({ demand }) => JSON.stringify(demand));

test('the demands have every kind of answer', () => {
  const count = (isOne) => cases.filter(isOne).length;
  expect(count(({ plan }) => !plan)).toBeGreaterThan(100);
  expect(count(({ plan }) => plan && isTight(plan))).toBeGreaterThan(15);
  expect(count(({ plan }) => plan?.workers > 4)).toBeGreaterThan(50);
  for (const design of ['one-topic', 'two-lanes'])
    expect(count(({ plan }) => plan?.design === design)).toBeGreaterThan(100);
});

test('every plan meets its target and its deadline in the simulation, with its margin and without', () => {
  const missed = planned.filter(({ demand, plan }) =>
    [plan.margin, { ...plan.margin, slowdown: 1, workersLost: 0 }].some(
      (trial) =>
        !new Simulation(demand, fleetOf(plan), { ...trial, unluckyShare: 0.01 }).meetsAll(),
    ),
  );
  expect(demandsOf(missed)).toEqual([]);
});

test('no plan makes more calls in a second than the quota allows', () => {
  for (const { demand, plan } of planned.filter(({ demand }) => demand.quotaPerSecond)) {
    const { usedPerSecond, aheadMs } = plan.quota;
    expect(usedPerSecond * (1 + aheadMs / 1_000)).toBeLessThan(demand.quotaPerSecond * 1.000001);
  }
});

test('nothing that the simulation can meet is called impossible', () => {
  const bare = {
    slowdown: 1,
    workersLost: 0,
    kafkaMs: 5,
    unluckyShare: 0.01,
    clearsBacklog: false,
    maxPerSecond: Infinity,
  };
  const canBeMet = ({ demand }) => {
    const sends = demand.ordering === 'total' ? 1 : Infinity;
    const quotas = quotasWithin(
      demand,
      range(6, 21).map((step) => step / 20),
      [1],
    );
    return (needsOneQueue(demand) ? [true] : [true, false]).some((isOneTopic) =>
      quotas.some((quota) => {
        const partitions = { urgent: 1, bulk: 1 };
        const sendsAtOnce = { urgent: sends, bulk: sends };
        const fleet = { isOneTopic, workers: 1, partitions, sendsAtOnce, quota };
        return new Simulation(demand, fleet, bare).meetsAll();
      }),
    );
  };
  expect(demandsOf(cases.filter(({ plan }) => !plan).filter(canBeMet))).toEqual([]);
  // The search is able to find a design, where there is one.
  expect(planned.slice(0, 100).filter(canBeMet)).toHaveLength(100);
});

test('no plan has over twice the workers that its margin needs', () => {
  const wasteful = planned.filter(({ demand, plan }) => {
    const workers = Math.floor((plan.workers - 1) / 2);
    if (workers <= plan.margin.workersLost) return false;
    const { maxSendsAtOnce, usedShares } = plan.margin;
    const fleet = fleetOf(plan);
    const isKept = plan.bulk.partitions === demand.existingPartitions;
    const bulk = isKept ? plan.bulk.partitions : 3 * workers;
    const smaller = {
      ...fleet,
      workers,
      partitions: { urgent: fleet.isOneTopic ? bulk : 3 * workers, bulk },
      sendsAtOnce: { urgent: maxSendsAtOnce, bulk: maxSendsAtOnce },
    };
    return quotasWithin(demand, usedShares, fleet.isOneTopic ? [1] : [0.2, 0.6, 1]).some((quota) =>
      new Simulation(demand, { ...smaller, quota }, plan.margin).meetsAll(),
    );
  });
  expect(demandsOf(wasteful)).toEqual([]);
});
