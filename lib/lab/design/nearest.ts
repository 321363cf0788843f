import { sort } from 'd3-array';
import { formatApproximately as about, formatCount, formatSpan } from '../format';
import { allowanceOf, steadyMailsPerPeriod } from './allowance';
import { needsOneQueue, RANGES, type Amount, type Demand } from './demand';
import { spellPeriod, spellQuota } from './fields';
import { BEST_CASE, FULL_MARGIN } from './margin';
import { planFor } from './plan';

type Easable = Exclude<Amount, 'existingPartitions'>;

const mailRate = (perSecond: number, kind: string): string =>
  `${about(perSecond)} ${kind} ${about(perSecond) === '1' ? 'mail' : 'mails'} a second`;

/** For each amount, the direction that makes a demand easier, and how to name a new value. */
const EASINGS: Record<
  Easable,
  { direction: 1 | -1; describe: (value: number, demand: Demand) => string }
> = {
  targetMs: { direction: 1, describe: (ms) => `a target of ${formatSpan(ms)}` },
  quotaPerSecond: { direction: 1, describe: (_, demand) => `a quota of ${spellQuota(demand)}` },
  burstDeadlineSeconds: { direction: 1, describe: (s) => `${formatSpan(s * 1_000)} for the burst` },
  burst: { direction: -1, describe: (count) => `a burst of ${formatCount(count)}` },
  bulkPerSecond: { direction: -1, describe: (rate) => mailRate(rate, 'bulk') },
  urgentPerSecond: { direction: -1, describe: (rate) => mailRate(rate, 'urgent') },
  handlerMs: { direction: -1, describe: (ms) => `a handling time of ${formatSpan(ms)}` },
};

const AMOUNTS = Object.keys(EASINGS) as Easable[];
/** Where two things are in the way, one is usually the time for a mail and the other the volume. */
const PAIRS: Easable[][] = [
  ['targetMs', 'quotaPerSecond'],
  ['targetMs', 'burstDeadlineSeconds'],
];
/** Enough to carry any amount across its whole range. */
const MAX_FACTOR = 1e13;
/** A weaker order has no ratio, so it ranks beside doubling or halving an amount. */
const ORDERING_FACTOR = 2;

export interface Alternative {
  demand: Demand;
  change: string;
  /** By how much the demand was eased. */
  factor: number;
}

function eased(demand: Demand, amounts: Easable[], factor: number): Demand {
  const result = { ...demand };
  for (const amount of amounts) {
    const value = demand[amount];
    if (value === null) continue;
    const { min, max } = RANGES[amount];
    // A quota is rounded as it is written, over its own period.
    const unit = amount === 'quotaPerSecond' ? demand.quotaPeriodSeconds : 1;
    const rounded =
      Number((value * unit * factor ** EASINGS[amount].direction).toPrecision(2)) / unit;
    result[amount] = Math.min(max, Math.max(min, rounded));
  }
  return { ...result, burst: Math.floor(result.burst) };
}

const hasMargin = (demand: Demand): boolean => planFor(demand, [FULL_MARGIN]) !== null;

function leastEasing(demand: Demand, amounts: Easable[]): Alternative[] {
  let [tooLittle, factor] = [1, MAX_FACTOR];
  if (!hasMargin(eased(demand, amounts, factor))) return [];
  while (factor / tooLittle > 1.01) {
    const middle = Math.sqrt(tooLittle * factor);
    if (hasMargin(eased(demand, amounts, middle))) factor = middle;
    else tooLittle = middle;
  }
  const nearest = eased(demand, amounts, factor);
  const changes = amounts.flatMap((amount) => {
    const value = nearest[amount];
    return value === null || value === demand[amount]
      ? []
      : EASINGS[amount].describe(value, nearest);
  });
  return [{ demand: nearest, change: changes.join(changes.length === 2 ? ' and ' : ', '), factor }];
}

function weakerOrder(demand: Demand): Alternative[] {
  const weaker = (
    [
      ['across-kinds', 'order for each key only'],
      ['within-kind', 'no order between urgent and bulk mail'],
    ] as const
  ).find(([ordering]) => needsOneQueue(demand) && hasMargin({ ...demand, ordering }));
  if (!weaker) return [];
  return [
    { demand: { ...demand, ordering: weaker[0] }, change: weaker[1], factor: ORDERING_FACTOR },
  ];
}

/** Demands that can be met with margin, nearest first. Each changes one thing, if one is enough. */
export function alternativesTo(demand: Demand): Alternative[] {
  const single = [
    ...AMOUNTS.flatMap((amount) => leastEasing(demand, [amount])),
    ...weakerOrder(demand),
  ];
  const few = single.length > 0 ? single : PAIRS.flatMap((pair) => leastEasing(demand, pair));
  return few.length > 0 ? sort(few, ({ factor }) => factor) : leastEasing(demand, AMOUNTS);
}

function whyQuotaIsTooSmall(demand: Demand): string {
  const { burst, burstDeadlineSeconds, urgentPerSecond, bulkPerSecond } = demand;
  const opening = `The quota of ${spellQuota(demand)} is too small`;
  const steady = urgentPerSecond + bulkPerSecond;
  const steadyMails = steadyMailsPerPeriod(demand);
  if (demand.quotaPeriodSeconds > 1 && steadyMails + burst > allowanceOf(demand)) {
    const ofBurst = burst > 0 ? `, and the burst has ${formatCount(burst)} more` : '';
    return `${opening}: ${about(steadyMails)} mails arrive steadily per ${spellPeriod(demand)}${ofBurst}.`;
  }
  if (steady >= (demand.quotaPerSecond ?? Infinity))
    return `${opening}: ${about(steady)} a second arrive steadily, so a backlog would grow for ever.`;
  if (burstDeadlineSeconds !== null && planFor({ ...demand, burstDeadlineSeconds: null }))
    return `${opening}: the burst needs ${about(burst / burstDeadlineSeconds)} a second, and urgent mail ${about(urgentPerSecond)} more.`;
  return `${opening}: urgent mails that come close together must wait their turn, for longer than the target.`;
}

/** Why a demand has no plan, and the field that is most to blame. */
export function obstacleTo(demand: Demand): { field: keyof Demand; reason: string } {
  const { targetMs, handlerMs, burst, burstDeadlineSeconds, quotaPerSecond, ordering } = demand;
  const leastMs = handlerMs + BEST_CASE.kafkaMs;
  const oneMail = `One mail takes ${formatSpan(handlerMs)}, and Kafka at least ${BEST_CASE.kafkaMs} ms`;
  if (targetMs < leastMs) {
    const reason = `${oneMail}, so even an empty lane misses a target of ${formatSpan(targetMs)}.`;
    return { field: 'targetMs', reason };
  }
  if (burst > 0 && burstDeadlineSeconds !== null && burstDeadlineSeconds * 1_000 < leastMs) {
    const reason = `${oneMail}, so no burst is cleared in ${formatSpan(burstDeadlineSeconds * 1_000)}, however many are sent at once.`;
    return { field: 'burstDeadlineSeconds', reason };
  }
  if (quotaPerSecond !== null && !planFor({ ...demand, ordering: 'none' }))
    return { field: 'quotaPerSecond', reason: whyQuotaIsTooSmall(demand) };
  const reason =
    ordering === 'total'
      ? 'One order for all mail means one partition and one mail at a time, which cannot get through this load in time.'
      : 'Order across kinds puts urgent and bulk mail in one queue, where the urgent mail waits too long.';
  return { field: 'ordering', reason };
}

/** For a reader who has typed no deadline: the example's must not make their own traffic impossible. */
export function withoutBorrowedDeadline<Given extends Demand>(
  given: Given,
  example: Demand,
): Given {
  const borrowed = { ...given, burstDeadlineSeconds: example.burstDeadlineSeconds };
  const traffic = ['urgentPerSecond', 'bulkPerSecond', 'burst'] as const;
  if (traffic.every((name) => given[name] === example[name]) || planFor(borrowed)) return borrowed;
  const without = { ...given, burstDeadlineSeconds: null };
  return planFor(without) ? without : borrowed;
}
