import { formatApproximately as about, formatCount, formatSpan, plural } from '../lab/format';
import { allowanceOf, steadyMailsPerPeriod } from './allowance';
import {
  bulkQueue,
  drainMs,
  fullestPartOfBurst,
  quotaParts,
  sharesOf,
  urgentQueue,
  urgentWaitMs,
  withMargin,
  type PlannedLane,
  type PlannedQuota,
} from './estimate';
import { spellPeriod, spellQuota } from './fields';
import { sentences, spellBurst, spellTroubles } from './phrases';
import type { Plan } from './plan';
import { busyShare, slotMs, type Queue } from './queueing';

// The sums behind a plan. Each total is the estimate's own, and what a plain sum leaves out is named.

/** A difference of two times is never shown as float noise. */
const spellRest = (ms: number): string => formatSpan(Number(Math.abs(ms).toFixed(3)));

function limitOf(queue: Queue, borrows: boolean): string | false {
  const [eachMs, { sendsAtOnce, callMs, gapMs, floorMs }] = [slotMs(queue), queue];
  const perSecond = about(1_000 / eachMs);
  if (perSecond === about((1_000 * sendsAtOnce) / callMs)) return false;
  if (eachMs === floorMs) return `One process is held to ${perSecond}.`;
  if (eachMs !== gapMs) return `Waiting for turns of the quota holds it to ${perSecond}.`;
  return `Its part of the quota${borrows ? ', with what urgent mail leaves idle,' : ''} holds it to ${perSecond}.`;
}

function capacityWorking(queue: Queue, borrows: boolean): string {
  const { sendsAtOnce, callMs, perSecond } = queue;
  return sentences(
    `The fullest worker has ${plural(sendsAtOnce, 'send')} ÷ ${formatSpan(callMs)} = ${about((1_000 * sendsAtOnce) / callMs)} a second.`,
    limitOf(queue, borrows),
    perSecond > 0 &&
      `It steadily gets ${about(perSecond)}, so it is ${about(perSecond)} ÷ ${about(1_000 / slotMs(queue))} = ${about(100 * busyShare(queue))}% busy.`,
  );
}

function waitWorking(plan: Plan): string {
  const { demand, margin } = plan;
  const [totalMs, callMs] = [urgentWaitMs(plan, margin), demand.handlerMs * margin.slowdown];
  const mails = 1 / margin.unluckyShare;
  return `For ${formatCount(mails - 1)} urgent mails in ${formatCount(mails)}, the upper bound${spellTroubles(plan)} is ${spellRest(totalMs - callMs - margin.kafkaMs)} in the queue + ${formatSpan(callMs)} to send + ${margin.kafkaMs} ms for Kafka = ${formatSpan(totalMs)}, within ${formatSpan(demand.targetMs)}.`;
}

function drainWorking(plan: Plan, queue: Queue): string {
  const { demand, margin, parts } = plan;
  const [mails, totalMs] = [fullestPartOfBurst(plan), drainMs(plan)];
  const hasSteady = queue.perSecond > 0;
  const perSecond = 1_000 / slotMs(queue) - (margin.clearsBacklog ? queue.perSecond : 0);
  const plainMs = (1_000 * mails) / perSecond;
  const rest =
    totalMs >= plainMs
      ? `Add ${spellRest(totalMs - plainMs)} for chance, the last call and Kafka`
      : `Take off ${spellRest(totalMs - plainMs)}, since the first mails start at once`;
  const deadline =
    demand.burstDeadlineSeconds === null
      ? ''
      : `, within ${formatSpan(1_000 * demand.burstDeadlineSeconds)}${parts > 1 ? ' for each part' : ''}`;
  return sentences(
    `Up to ${plural(mails, 'mail')} of ${spellBurst(plan)} ${mails > 1 ? 'fall' : 'falls'} to it.`,
    hasSteady && margin.clearsBacklog
      ? 'It catches up with what it has to spare:'
      : 'At its full rate that is',
    `${formatCount(mails)} ÷ ${about(perSecond)} a second = ${formatSpan(plainMs)}.`,
    `${rest}: ${margin.hasSpareTime ? 'at most' : 'on a usual day about'} ${formatSpan(totalMs)}${deadline}.`,
    hasSteady &&
      !margin.clearsBacklog &&
      `That leaves out the steady mail that queues behind it, which takes up to ${formatSpan(drainMs(withMargin(plan, { clearsBacklog: true })))} to catch up.`,
  );
}

export function laneWorking(plan: Plan, lane: PlannedLane): string {
  const isUrgent = lane.name !== 'Normal lane';
  const queue = isUrgent
    ? urgentQueue(plan, sharesOf(lane, plan.workers)[1], 1)
    : bulkQueue(plan, 1);
  return sentences(
    capacityWorking(queue, !isUrgent),
    isUrgent && waitWorking(plan),
    lane.name !== 'High lane' && plan.demand.burst > 0 && drainWorking(plan, queue),
  );
}

/** How an allowance is kept without pacing. */
export function allowanceWorking({ asked, demand, parts }: Plan): string {
  const [period, steady] = [spellPeriod(asked), steadyMailsPerPeriod(asked)];
  const mails =
    demand.burst > 0
      ? `${about(steady)} steady mails + ${formatCount(demand.burst)} of a burst = ${about(steady + demand.burst)}, within`
      : `The steady mails number ${about(steady)}, within`;
  return sentences(
    parts > 1 && `Queue the burst in ${formatCount(parts)} parts, one per ${period}.`,
    `${mails} the ${about(allowanceOf(asked))} allowed per ${period}.`,
    parts === 1 && demand.burst > 0 && `That holds for one burst per ${period}.`,
  );
}

/** What the plan asks of the quota for bulk mail, counting what its margin counts. */
function bulkNeedOf({ demand, margin }: Plan): { perSecond: number; working: string } {
  const { bulkPerSecond: steady, burst, burstDeadlineSeconds: seconds } = demand;
  if (burst === 0 || seconds === null) {
    const working = sentences(
      steady > 0 && `Steady bulk mail needs ${about(steady)}.`,
      burst > 0 && 'The burst has no deadline, so it takes what is left.',
    );
    return { perSecond: steady, working };
  }
  const forBurst = burst / seconds;
  const opening = `The burst needs ${formatCount(burst)} ÷ ${formatSpan(1_000 * seconds)} = ${about(forBurst)} a second`;
  if (steady === 0) return { perSecond: forBurst, working: `${opening}.` };
  if (margin.clearsBacklog) {
    const working = `${opening}, so with its steady mail bulk needs ${about(forBurst)} + ${about(steady)} = ${about(forBurst + steady)}.`;
    return { perSecond: forBurst + steady, working };
  }
  const working = `${opening}. Steady bulk mail needs ${about(steady)}, but waits behind the burst and is left out of its deadline.`;
  return { perSecond: Math.max(forBurst, steady), working };
}

export function quotaWorking(plan: Plan, quota: PlannedQuota): string {
  const { demand, design } = plan;
  const { urgent, bulk, reserve } = quotaParts(demand, quota);
  const [need, idle] = [bulkNeedOf(plan), urgent - demand.urgentPerSecond];
  const asRate =
    demand.quotaPeriodSeconds > 1
      ? `, which is ${about(quota.usedPerSecond + reserve)} a second`
      : '';
  const opening = `Of ${spellQuota(demand)}${asRate}, the workers use ${about(quota.usedPerSecond)} a second${reserve > 0 ? `, and keep ${about(reserve)} for mails that come close together` : ''}.`;
  return sentences(
    opening,
    design === 'two-lanes' &&
      `${need.working} Bulk mail ${bulk < 0.999 * need.perSecond ? 'relies on borrowing' : 'also borrows'} what urgent mail leaves idle, so the quota gives it up to ${about(bulk)} + ${about(idle)} = ${about(bulk + idle)}.`,
    'A worker’s part follows the partitions that it owns.',
  );
}
