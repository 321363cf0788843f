import { range } from 'd3-array';
import fc from 'fast-check';
import { needsOneQueue, type Demand } from '@/lib/planner/demand';
import { usualDemands } from '@/lib/planner/demands.test-data';
import { planFor, type Plan } from '@/lib/planner/plan';
import { Simulation, type Fleet, type Trial } from './worker-simulation';

// Holds the planner against the simulation. A test audits some demands, and a benchmark many.

export interface Answer {
  demand: Demand;
  plan: Plan | null;
}

const NOTHING_WRONG: Trial = {
  slowdown: 1,
  workersLost: 0,
  kafkaMs: 5,
  unluckyShare: 0.01,
  clearsBacklog: false,
  maxPerSecond: Infinity,
};

export function seededAnswers(count: number): Answer[] {
  return fc
    .sample(usualDemands, { seed: 13, numRuns: count })
    .map((demand) => ({ demand, plan: planFor(demand) }));
}

const fleetOf = ({ design, workers, urgent, bulk, quota }: Plan): Fleet => ({
  isOneTopic: design === 'one-topic',
  workers,
  partitions: { urgent: urgent.partitions, bulk: bulk.partitions },
  sendsAtOnce: { urgent: urgent.sendsAtOnce, bulk: bulk.sendsAtOnce },
  quota,
});

/** Ways to use a quota, none of which makes more calls in any second than it allows. */
function quotasWithin(
  { quotaPerSecond }: Demand,
  usedShares: number[],
  urgentShares: number[],
): Fleet['quota'][] {
  if (quotaPerSecond === null) return [null];
  return usedShares.flatMap((used) =>
    urgentShares.map((urgentShare) => ({
      usedPerSecond: used * quotaPerSecond,
      urgentShare,
      aheadMs: 1_000 / used - 1_000,
    })),
  );
}

/** Whether one worker of any size meets the demand, in either design. */
export function canBeMet({ demand }: Answer): boolean {
  const sends = demand.ordering === 'total' ? 1 : Infinity;
  const usedShares = range(20, 5, -1).map((step) => step / 20);
  return (needsOneQueue(demand) ? [true] : [false, true]).some((isOneTopic) =>
    quotasWithin(demand, usedShares, [1]).some((quota) => {
      const partitions = { urgent: 1, bulk: 1 };
      const sendsAtOnce = { urgent: sends, bulk: sends };
      const fleet = { isOneTopic, workers: 1, partitions, sendsAtOnce, quota };
      return new Simulation(demand, fleet, NOTHING_WRONG).meetsAll();
    }),
  );
}

/** Whether the plan misses its target or its deadline, with its margin or without. */
function isMissed({ demand, plan }: Answer): boolean {
  if (!plan) return false;
  return [plan.margin, { ...plan.margin, slowdown: 1, workersLost: 0 }].some(
    (trial) => !new Simulation(demand, fleetOf(plan), { ...trial, unluckyShare: 0.01 }).meetsAll(),
  );
}

/** Whether the workers can make more calls in a second than the quota allows. */
function isOverQuota({ demand, plan }: Answer): boolean {
  if (!plan || demand.quotaPerSecond === null) return false;
  const { usedPerSecond = Infinity, aheadMs = 0 } = plan.quota ?? {};
  return usedPerSecond * (1 + aheadMs / 1_000) >= demand.quotaPerSecond * 1.000001;
}

function isWronglyImpossible(answer: Answer): boolean {
  return !answer.plan && canBeMet(answer);
}

/** Whether under half of the plan's workers would keep its margin. */
function isWasteful({ demand, plan }: Answer): boolean {
  if (!plan) return false;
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
}

/** No answer may have any of these. */
export const PLANNER_FAULTS = {
  plansMissed: isMissed,
  plansOverQuota: isOverQuota,
  wronglyImpossible: isWronglyImpossible,
  plansWasteful: isWasteful,
};
