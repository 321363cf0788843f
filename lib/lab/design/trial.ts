import type { DesignPlan } from '../designs';
import { formatApproximately as about, formatCount, formatSpan, plural } from '../format';
import { capacityPerSecond, type WorkerPlan } from '../pace';
import type { RacePlan } from '../race/plan';
import type { DesignResult } from '../race/state';
import { isKeyed, type Demand } from './demand';
import { workerCount, type Plan } from './plan';
import { KAFKA_HOP_MS, worstWaitMs } from './queueing';

// What two cores can run beside a broker, twice over, in well under a minute.
export const TRIAL_LIMITS = {
  workers: 12,
  perSecond: 1_000,
  urgentSlotMs: 250,
  bulkSlotMs: 1_000,
  drainSeconds: 12,
};
const DURATION_MS = 15_000;
/** A target is not shrunk below this along with the burst. */
const SHORT_TARGET_MS = 2_000;
const USERS = 100_000;
const SEED = 7;

export interface Trial {
  /** The recommended design comes first. */
  race: RacePlan;
  targetMs: number;
  /** How the run differs from the demand. Empty at full size. */
  scalings: string[];
}

const clamp = (value: number, min: number, max: number): number =>
  Math.min(max, Math.max(min, value));

/** Fewer workers, on another clock. `speed` is how many times faster than life the run goes. */
function scaleWorkers(plan: Plan): { urgent: WorkerPlan; bulk: WorkerPlan; speed: number } {
  const { workers, perSecond, urgentSlotMs, bulkSlotMs } = TRIAL_LIMITS;
  const [urgent, bulk] = [plan.urgent.workers, plan.bulk.workers];
  const total = Math.min(workers, workerCount(plan));
  const isShared = plan.design === 'one-topic';
  const fairCount = Math.round((total * urgent.count) / workerCount(plan));
  const urgentCount = isShared ? total : clamp(fairCount, 1, total - 1);

  const minSlotMs = (total * 1_000) / perSecond;
  const speed = urgent.slotMs / clamp(urgent.slotMs, minSlotMs, urgentSlotMs);
  const scaled = (count: number, slotMs: number): WorkerPlan => ({
    count,
    slotMs,
    handlerMs: Math.min(slotMs, urgent.handlerMs / speed),
  });
  const scaledUrgent = scaled(urgentCount, urgent.slotMs / speed);
  const scaledBulk = scaled(total - urgentCount, clamp(bulk.slotMs / speed, minSlotMs, bulkSlotMs));
  return { urgent: scaledUrgent, bulk: isShared ? scaledUrgent : scaledBulk, speed };
}

function designsOf(plan: Plan, urgent: WorkerPlan, bulk: WorkerPlan): DesignPlan[] {
  const pooled = (workers: WorkerPlan): DesignPlan => ({
    id: 'one-topic',
    workers: { urgent: workers, bulk: { ...workers, count: 0 } },
  });
  if (plan.design === 'one-topic') return [pooled(urgent)];
  const count = urgent.count + bulk.count;
  const slotMs = (count * 1_000) / (capacityPerSecond(urgent) + capacityPerSecond(bulk));
  const handlerMs = Math.min(slotMs, urgent.handlerMs);
  return [{ id: 'two-lanes', workers: { urgent, bulk } }, pooled({ count, slotMs, handlerMs })];
}

/** A run small enough for this machine, in which every worker is as busy as in the plan. */
export function trialOf(demand: Demand, plan: Plan): Trial {
  const { urgent, bulk, speed } = scaleWorkers(plan);
  const isShared = plan.design === 'one-topic';
  const perSecond = {
    urgent:
      demand.urgentPerSecond * (capacityPerSecond(urgent) / capacityPerSecond(plan.urgent.workers)),
    bulk: demand.bulkPerSecond * (capacityPerSecond(bulk) / capacityPerSecond(plan.bulk.workers)),
  };
  const sparePerSecond =
    capacityPerSecond(bulk) - perSecond.bulk - (isShared ? perSecond.urgent : 0);
  const wholeBurst = Math.floor((demand.burst * bulk.count) / plan.bulk.workers.count);
  const backlog = Math.min(wholeBurst, Math.floor(sparePerSecond * TRIAL_LIMITS.drainSeconds));

  // A shorter burst would flatter one topic, so the target's slack shrinks with it.
  const load = isShared
    ? { perSecond: perSecond.urgent + perSecond.bulk, burst: backlog }
    : { perSecond: perSecond.urgent, burst: 0 };
  const predictedMs = worstWaitMs(urgent, load);
  const slackMs = (demand.targetMs - worstWaitMs(plan.urgent.workers, plan.urgent.load)) / speed;
  const shrunkMs = predictedMs + slackMs * (backlog < wholeBurst ? backlog / wholeBurst : 1);
  const onTrialClockMs = KAFKA_HOP_MS + (demand.targetMs - KAFKA_HOP_MS) / speed;
  const targetMs = Math.round(
    Math.max(predictedMs, Math.min(onTrialClockMs, Math.max(shrunkMs, SHORT_TARGET_MS))),
  );

  const workers = isShared ? urgent.count : urgent.count + bulk.count;
  const isBulkRepaced = Math.abs((bulk.slotMs * speed) / plan.bulk.workers.slotMs - 1) > 1e-6;
  const scalings = [
    workers < workerCount(plan) &&
      `It runs ${workers} of the ${formatCount(workerCount(plan))} workers, each with its usual share of the mail.`,
    speed !== 1 &&
      `Its clock is ${about(Math.max(speed, 1 / speed))} times ${speed > 1 ? 'faster' : 'slower'}, so a mail takes ${formatSpan(urgent.handlerMs)}.`,
    isBulkRepaced &&
      `A bulk worker starts a mail every ${formatSpan(bulk.slotMs)}, and is as busy as planned.`,
    backlog < demand.burst &&
      `The burst is ${plural(backlog, 'mail')}, not ${formatCount(demand.burst)}, so that it drains within the run.`,
    Math.abs(targetMs - demand.targetMs) >= 1 && `The target scales to ${formatSpan(targetMs)}.`,
  ].filter((sentence) => sentence !== false);

  const traffic = { perSecond, backlog, users: isKeyed(demand) ? USERS : null };
  const designs = designsOf(plan, urgent, bulk);
  return {
    race: { designs, traffic, testsOrder: false, durationMs: DURATION_MS, seed: SEED },
    targetMs,
    scalings,
  };
}

export function meetsTarget({ urgentWait, urgent }: DesignResult, { targetMs }: Trial): boolean {
  return urgentWait !== null && urgent.sent > 0 && urgentWait.p99Ms <= targetMs;
}
