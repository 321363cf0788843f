import { formatApproximately as about, formatCount, formatSpan, plural } from '../format';
import { capacityPerSecond } from '../pace';
import { isKeyed, type Demand } from './demand';
import { deadLetterTopic, topicOf, type Names } from './names';
import { forbiddenLanes, lanesOf, type Plan, type PlannedLane } from './plan';
import {
  aheadByChance,
  aheadFromBurst,
  busyShare,
  drainMs,
  highestRate,
  KAFKA_HOP_MS,
  worstWaitMs,
} from './queueing';

export const COMMIT_INTERVAL_MS = 1_000;
export const ATTEMPTS = 10;
/** Past this many, a partition for every worker is wasteful. */
const MANY_WORKERS = 100;

export interface Decision {
  subject: string;
  choice: string;
  /** Whether the choice holds the reader's own words. */
  isVerbatim?: boolean;
  arithmetic: string;
}

function capacityOf({ workers, load }: PlannedLane): string {
  const busyPercent = about(100 * busyShare(workers, load));
  return `${formatCount(workers.count)} ÷ ${formatSpan(workers.slotMs)} = ${about(capacityPerSecond(workers))} a second, for ${about(load.perSecond)} that arrive: ${busyPercent}% busy.`;
}

function waitIn({ workers, load }: PlannedLane, { targetMs }: Demand): string {
  const byChance = aheadByChance(busyShare(workers, load));
  const fromBurst =
    load.burst > 0
      ? `, and ${about(aheadFromBurst(load.burst, workers.count))} from the burst`
      : '';
  const ahead = byChance + aheadFromBurst(load.burst, workers.count);
  return `One urgent mail in 1,000 finds ${about(byChance)} ahead of it by chance${fromBurst}. ${about(ahead)} × ${formatSpan(workers.slotMs)} + ${formatSpan(workers.handlerMs)} to send + ${KAFKA_HOP_MS} ms for Kafka = ${formatSpan(worstWaitMs(workers, load))}, within ${formatSpan(targetMs)}.`;
}

function drainOf({ workers, load }: PlannedLane, { burstDeadlineSeconds }: Demand): string {
  if (load.burst === 0) return '';
  const sparePerWorker = (capacityPerSecond(workers) - load.perSecond) / workers.count;
  return `The fullest partition gets up to ${about(aheadFromBurst(load.burst, workers.count))} of the burst, and has ${about(sparePerWorker)} a second to spare: ${formatSpan(drainMs(workers, load))}, within ${formatSpan(burstDeadlineSeconds * 1_000)}.`;
}

function sizing(lane: PlannedLane, plan: Plan, demand: Demand): Decision {
  const steps = [
    capacityOf(lane),
    lane === plan.urgent && waitIn(lane, demand),
    lane === plan.bulk && drainOf(lane, demand),
    lane.workers.count > MANY_WORKERS &&
      'At this size, consider fewer partitions, with a pool of workers in each consumer.',
  ];
  return {
    subject: lane.name,
    choice: `${plural(lane.workers.count, 'partition')} and ${plural(lane.workers.count, 'worker')}`,
    arithmetic: steps.filter(Boolean).join(' '),
  };
}

function key(demand: Demand, { keyField }: Names): Decision {
  const subject = 'Key';
  if (isKeyed(demand)) {
    const arithmetic = `One key, one partition, one order. This assumes many keys and no hot one. Adding partitions later moves at least half of them, so enter next year’s rates.`;
    return { subject, choice: keyField, isVerbatim: true, arithmetic };
  }
  const arithmetic =
    demand.ordering === 'total'
      ? 'One partition keeps all mail in order, with or without a key.'
      : 'No order is needed, so the producer is free to spread the mail evenly.';
  return { subject, choice: 'None', arithmetic };
}

function quotaSplit(plan: Plan, { quotaPerSecond }: Demand): Decision {
  const subject = 'Quota split';
  if (quotaPerSecond === null) {
    return { subject, choice: 'None needed', arithmetic: 'The provider sets no quota.' };
  }
  const lanes = lanesOf(plan);
  const rates = lanes.map(({ workers }) => capacityPerSecond(workers));
  const [first = '', second] = rates.map(about);
  const total = about(rates.reduce((sum, rate) => sum + rate));
  const paces = lanes.map(
    ({ name, workers }) =>
      `${name}: a worker starts at most one mail every ${formatSpan(workers.slotMs)}.`,
  );
  return {
    subject,
    choice: second
      ? `${first} a second for urgent, ${second} for bulk`
      : `${first} a second, shared`,
    arithmetic: `${second ? `${first} + ${second} = ` : ''}${total} of the ${about(quotaPerSecond)} allowed. ${paces.join(' ')}`,
  };
}

function commits({ bulk }: Plan, demand: Demand): Decision {
  const repeated = Math.ceil(COMMIT_INTERVAL_MS / bulk.workers.slotMs);
  const order = demand.ordering === 'none' ? '' : ' Later mail overtakes a parked one.';
  return {
    subject: 'Commits',
    choice: 'At least once, with dead letters and an idempotency key',
    arithmetic: `Commit after sending, every ${formatSpan(COMMIT_INTERVAL_MS)}. A crash then repeats about ${formatSpan(COMMIT_INTERVAL_MS)} ÷ ${formatSpan(bulk.workers.slotMs)} = ${plural(repeated, 'mail')} per bulk worker, which go out twice unless the provider honours the key. Park at once what can never succeed, and the rest after ${ATTEMPTS} tries.${order}`,
  };
}

function alerts({ urgent, bulk }: Plan, demand: Demand): Decision[] {
  const { targetMs, burstDeadlineSeconds } = demand;
  const capacity = capacityPerSecond(urgent.workers);
  const lagLimit = Math.ceil(
    (capacity * targetMs + urgent.load.perSecond * COMMIT_INTERVAL_MS) / 1_000,
  );
  const limitPerSecond = highestRate(urgent.workers, urgent.load, targetMs);
  const warnPerSecond = (urgent.load.perSecond + limitPerSecond) / 2;
  const bulkAgeMs = Math.max(
    burstDeadlineSeconds * 1_000,
    2 * worstWaitMs(bulk.workers, { ...bulk.load, burst: 0 }),
  );
  return [
    {
      subject: 'Page when',
      choice: `Urgent mail is older than ${formatSpan(targetMs)}, or its topic’s lag is over ${formatCount(lagLimit)}, for a minute`,
      arithmetic: `${about(capacity)} a second × ${formatSpan(targetMs)} can be cleared in time, and ${about(urgent.load.perSecond)} a second × ${formatSpan(COMMIT_INTERVAL_MS)} is sent but not yet committed. Lag misses a slow provider, so watch the age too.`,
    },
    {
      subject: 'Warn when',
      choice: `That topic steadily gets over ${about(warnPerSecond)} a second, bulk mail has waited ${formatSpan(bulkAgeMs)}, or any mail is parked`,
      arithmetic: `Halfway from today’s ${about(urgent.load.perSecond)} a second to the ${about(limitPerSecond)} at which this plan stops holding. A burst takes lag to ${formatCount(demand.burst)} by design, so for bulk mail watch the age.`,
    },
  ];
}

export function headlineOf(demand: Demand, { design }: Plan): string {
  if (design === 'two-lanes') return 'Use two lanes';
  return forbiddenLanes(demand) ? 'Your ordering needs one topic' : 'One topic is enough';
}

export function decisionsFor(demand: Demand, plan: Plan, names: Names): Decision[] {
  const lanes = lanesOf(plan);
  return [
    {
      subject: 'Topics',
      choice: [...lanes.map((lane) => topicOf(lane, names)), deadLetterTopic(names)].join(', '),
      isVerbatim: true,
      arithmetic: `${plural(lanes.length, 'topic')} for mail, with a consumer group each, and one for mail that keeps failing.`,
    },
    ...lanes.map((lane) => sizing(lane, plan, demand)),
    key(demand, names),
    quotaSplit(plan, demand),
    commits(plan, demand),
    ...alerts(plan, demand),
  ];
}
