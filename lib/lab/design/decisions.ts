import { formatApproximately as about, formatCount, formatSpan, plural } from '../format';
import { allowanceOf, steadyMailsPerPeriod } from './allowance';
import { isKeyed, type Demand } from './demand';
import {
  bulkQueue,
  drainMs,
  fullestPartOfBurst,
  lanesOf,
  sharesOf,
  urgentQueue,
  urgentWaitMs,
  type Plan,
  type PlannedLane,
} from './estimate';
import { spellPeriod, spellQuota } from './fields';
import { FULL_MARGIN, RETRY_WAITS_MS, SESSION_MS } from './margin';
import { topicsOf, type Names } from './names';
import { bulkNeedPerSecond, PARTITIONS_PER_WORKER } from './plan';
import { busyShare, slotMs, type Queue } from './queueing';
import { expiryMs, thresholdsOf } from './thresholds';

/** Past this many, one topic is a poor home for a lane. */
const MANY_PARTITIONS = 10_000;

export interface Decision {
  subject: string;
  choice: string;
  /** Whether the choice holds the reader's own words. */
  isVerbatim?: boolean;
  arithmetic: string;
}

const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ');

function capacityOf(queue: Queue): string {
  const [each, { sendsAtOnce, callMs, gapMs, floorMs }] = [slotMs(queue), queue];
  const bySends = `${plural(sendsAtOnce, 'send')} ÷ ${formatSpan(callMs)} = ${about((sendsAtOnce * 1_000) / callMs)} a second`;
  const limit = each === gapMs ? 'Its quota' : each === floorMs && 'One process';
  return sentences(
    `The fullest worker has ${bySends}.`,
    limit && `${limit} allows ${about(1_000 / each)}.`,
    `It steadily gets ${about(queue.perSecond)}, so it is ${about(100 * busyShare(queue))}% busy.`,
  );
}

function waitIn(plan: Plan): string {
  const { demand, margin } = plan;
  const totalMs = urgentWaitMs(plan, margin);
  const callMs = demand.handlerMs * margin.slowdown;
  const queueMs = Math.max(0, Math.round(totalMs - callMs - margin.kafkaMs));
  const when = [
    margin.workersLost > 0 && 'one worker gone',
    margin.slowdown > 1 && 'slow calls',
    plan.design === 'one-topic' && demand.burst > 0 && 'the burst just ahead',
  ].filter(Boolean);
  return `${when.length > 0 ? `With ${when.join(' and ')}, one` : 'One'} urgent mail in ${formatCount(1 / margin.unluckyShare)} queues for ${formatSpan(queueMs)}. Add ${formatSpan(callMs)} to send and ${margin.kafkaMs} ms for Kafka: ${formatSpan(totalMs)}, within ${formatSpan(demand.targetMs)}.`;
}

function drainOf(plan: Plan): string {
  const { burst, burstDeadlineSeconds: deadline } = plan.demand;
  if (burst === 0) return '';
  const part = fullestPartOfBurst(plan);
  const what = plan.margin.clearsBacklog ? 'those and what queues behind them' : 'those';
  return `Up to ${plural(part, 'mail')} of the burst fall to it, and it clears ${what} in ${formatSpan(drainMs(plan))}${deadline === null ? '' : `, within ${formatSpan(deadline * 1_000)}`}.`;
}

function sizing(lane: PlannedLane, plan: Plan): Decision {
  const isUrgent = lane === plan.urgent;
  const queue = isUrgent
    ? urgentQueue(plan, sharesOf(lane, plan.workers)[1], 1)
    : bulkQueue(plan, 1);
  return {
    subject: lane.name,
    choice: `${plural(lane.partitions, 'partition')}, and ${plural(lane.sendsAtOnce, 'send')} at once in each worker`,
    arithmetic: sentences(
      capacityOf(queue),
      isUrgent && waitIn(plan),
      lane === plan.bulk && drainOf(plan),
      lane.partitions > MANY_PARTITIONS &&
        'That is very many for one topic. Consider splitting the service, or the cluster.',
    ),
  };
}

function workers(plan: Plan): Decision {
  const { maxSendsAtOnce, maxPerSecond } = FULL_MARGIN;
  const isBeyond = lanesOf(plan).some(({ sendsAtOnce }) => sendsAtOnce > maxSendsAtOnce);
  return {
    subject: 'Workers',
    choice: plural(plan.workers, 'worker'),
    arithmetic: sentences(
      'A worker is one process, which reads every lane.',
      plan.demand.ordering === 'total'
        ? 'Only one can own the partition; another stands by.'
        : `In each lane it is usually planned for at most ${maxSendsAtOnce} sends at once and ${maxPerSecond} mails a second, and a new topic has ${PARTITIONS_PER_WORKER} partitions for it.`,
      isBeyond && 'This plan needs more than that, so load-test it.',
      `If one is killed, its mail waits about ${formatSpan(SESSION_MS)} before another takes over.`,
    ),
  };
}

function key(demand: Demand, { keyField }: Names): Decision {
  const subject = 'Key';
  if (isKeyed(demand)) {
    const arithmetic = `One key, one partition, one order: a worker has one send open for each key. This assumes many keys and no hot one. Adding partitions later moves at least half of them, so enter next year’s rates.`;
    return { subject, choice: keyField, isVerbatim: true, arithmetic };
  }
  if (demand.ordering === 'total')
    return { subject, choice: 'One for all', arithmetic: 'One key keeps all mail in one order.' };
  const arithmetic = 'No order is needed, so the producer is free to spread the mail evenly.';
  return { subject, choice: 'None', arithmetic };
}

/** How an allowance is kept without pacing. */
export function allowanceAdvice(demand: Demand, plan: Plan): string {
  const period = spellPeriod(demand);
  const sum = `${about(steadyMailsPerPeriod(demand))} steady mails and ${formatCount(plan.demand.burst)} of a burst fit the ${formatCount(allowanceOf(demand))} allowed per ${period}.`;
  return plan.parts > 1
    ? `Queue the burst in ${formatCount(plan.parts)} parts, one per ${period}. ${sum}`
    : `${sum} That holds for one burst per ${period}.`;
}

function quotaSplit(demand: Demand, plan: Plan): Decision {
  const [subject, { quota }] = ['Quota split', plan];
  if (demand.quotaPerSecond === null)
    return { subject, choice: 'None needed', arithmetic: 'The provider sets no quota.' };
  if (!quota) {
    const arithmetic = `An allowance is not a rate, so calls are not paced. ${allowanceAdvice(demand, plan)}`;
    return { subject, choice: 'None needed', arithmetic };
  }
  const { usedPerSecond, urgentShare } = quota;
  const [urgent, bulk] = [usedPerSecond * urgentShare, usedPerSecond * (1 - urgentShare)];
  const [isShared, need] = [plan.design === 'one-topic', bulkNeedPerSecond(demand)];
  return {
    subject,
    choice: isShared
      ? `${about(usedPerSecond)} a second, shared`
      : `${about(urgent)} a second for urgent, ${about(bulk)} for bulk`,
    arithmetic: sentences(
      `Of ${spellQuota(demand)}, the workers use ${about(usedPerSecond)} a second${quota.aheadMs > 0 ? ', and keep the rest for mails that come close together' : ''}.`,
      !isShared &&
        (bulk < 0.999 * need
          ? `Bulk mail needs ${about(need)}, so it relies on borrowing what urgent mail leaves idle.`
          : `Bulk mail needs ${about(need)}, and the spare goes to urgent mail. Bulk borrows what that leaves idle.`),
      'A worker’s part follows the partitions that it owns.',
    ),
  };
}

function commits(plan: Plan): Decision {
  const order = plan.demand.ordering === 'none' ? '' : ', so later mail overtakes it';
  return {
    subject: 'Commits',
    choice: 'At least once, with dead letters and an idempotency key',
    arithmetic: `Each second, commit up to the oldest unfinished mail. A crash repeats what came after it, which goes out twice unless the provider honours the key. A mail that fails waits in the retry topic${order}. Park at once what can never succeed, and the rest after ${RETRY_WAITS_MS.length + 1} tries, unless all mail is failing. Urgent mail expires after ${formatSpan(expiryMs(plan))}.`,
  };
}

function alerts(plan: Plan): Decision[] {
  const { targetMs, urgentPerSecond } = plan.demand;
  const { warnPerSecond, marginEndsPerSecond, bulkAgeMs } = thresholdsOf(plan);
  return [
    {
      subject: 'Page when',
      choice: `Urgent mail is older than ${formatSpan(targetMs)}, or one of its partitions has no worker, for a minute; or most of it fails`,
      arithmetic:
        'Lag misses a slow provider, so watch the age. A lane that is down reports no age at all.',
    },
    {
      subject: 'Warn when',
      choice: `Urgent mail steadily comes at over ${about(warnPerSecond)} a second, bulk mail has waited ${formatSpan(bulkAgeMs)}, or any mail is parked`,
      arithmetic: `Halfway from today’s ${about(urgentPerSecond)} a second to the ${about(marginEndsPerSecond)} at which this plan stops holding its margin. A burst raises lag by design, so for bulk mail watch the age.`,
    },
  ];
}

const FATES = {
  none: '',
  kept: 'Your topic, its partitions and its group stay as they are.',
  grown: 'Your topic and its group stay, but it needs more partitions.',
  replaced: 'Your topic has too many partitions for this design, so a new one replaces it.',
};

export function decisionsFor(demand: Demand, plan: Plan, names: Names): Decision[] {
  const lanes = lanesOf(plan);
  const { urgent, bulk, retry, deadLetter, existing, isUnsized } = topicsOf(plan, names);
  return [
    {
      subject: 'Topics',
      choice: [...new Set([urgent, bulk, retry, deadLetter].map(({ topic }) => topic))].join(', '),
      isVerbatim: true,
      arithmetic: sentences(
        `${plural(lanes.length, 'topic')} for mail, with a consumer group each, one for retries, and one for mail that keeps failing.`,
        FATES[existing],
        isUnsized && `The plan assumes that it has ${bulk.partitions}; enter the real number.`,
      ),
    },
    workers(plan),
    ...lanes.map((lane) => sizing(lane, plan)),
    key(demand, names),
    quotaSplit(demand, plan),
    commits(plan),
    ...alerts(plan),
  ];
}
