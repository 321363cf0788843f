import { capitalise, formatApproximately as about, formatSpan } from '../lab/format';
import { byKind } from '../lab/kind';
import type { Topics } from './names';
import type { Plan } from './plan';
import { thresholdsOf } from './thresholds';

// Prometheus runs labels and annotations as templates, so none of the reader's names go into a rule.

/** By series: a gauge's value, or what a counter gains in a second. */
export type Readings = Record<string, number>;

export interface Alert {
  name: string;
  expression: string;
  forMinutes: number;
  severity: 'page' | 'warning';
  /** What sets it off, as a sentence. */
  summary: string;
  /** Null stands for no worker at all. */
  firingReadings: (Readings | null)[];
}

const age = (lane: string): string => `mail_oldest_unsent_age_seconds{lane="${lane}"}`;
const owned = (lane: string): string => `mail_partitions_owned{lane="${lane}"}`;
const outcomes = (lane: string, outcome: string): string =>
  `mail_outcomes_total{lane="${lane}",outcome="${outcome}"}`;
const rounded = (value: number): number => Number(value.toPrecision(4));

function laneIsDown(
  lane: string,
  partitions: number,
): Pick<Alert, 'expression' | 'firingReadings'> {
  return {
    expression: `(sum(${owned(lane)}) or vector(0)) < ${partitions}`,
    firingReadings: [{ [owned(lane)]: partitions - 1 }, null],
  };
}

/** The page lists these, and the project has a rule for each. */
export function alertsFor(plan: Plan, topics: Topics): { alerts: Alert[]; usual: Readings } {
  const { demand, design } = plan;
  const { warnPerSecond, bulkAgeMs } = thresholdsOf(plan);
  const lane = design === 'one-topic' ? 'shared' : 'urgent';
  // One topic's metrics cannot tell the kinds apart.
  const mail = design === 'one-topic' ? 'mail' : 'urgent mail';
  const [targetSeconds, bulkAgeSeconds] = [demand.targetMs / 1_000, rounded(bulkAgeMs / 1_000)];
  const otherPerSecond = design === 'one-topic' ? demand.bulkPerSecond : 0;
  const usualPerSecond = demand.urgentPerSecond + otherPerSecond;
  const limitPerSecond = Number((warnPerSecond + otherPerSecond).toPrecision(8));
  // A guess at an existing topic's partitions would set a rule off for ever.
  const partitions = byKind((kind) =>
    topics.isUnsized && plan[kind] === plan.bulk ? 1 : plan[kind].partitions,
  );
  const rateOf = (outcome: string): string =>
    `sum(rate(mail_outcomes_total{lane="${lane}",outcome${outcome}}[2m]))`;

  const always: Alert[] = [
    {
      name: 'UrgentMailIsLate',
      expression: `max(${age(lane)}) > ${targetSeconds}`,
      forMinutes: 1,
      severity: 'page',
      summary: `${capitalise(mail)} has waited for over ${formatSpan(demand.targetMs)}.`,
      firingReadings: [{ [age(lane)]: 1.1 * targetSeconds }],
    },
    {
      name: 'UrgentLaneIsDown',
      ...laneIsDown(lane, partitions.urgent),
      forMinutes: 1,
      severity: 'page',
      summary: `A partition of ${mail} has no worker.`,
    },
    {
      name: 'UrgentMailIsFailing',
      expression: `${rateOf('!="sent"')} > ${rateOf('="sent"')}`,
      forMinutes: 2,
      severity: 'page',
      summary: `Most ${mail} fails.`,
      firingReadings: [
        { [outcomes(lane, 'sent')]: 0, [outcomes(lane, 'retried')]: usualPerSecond },
      ],
    },
    {
      name: 'UrgentRateNearsThePlansLimit',
      expression: `sum(rate(mail_outcomes_total{lane="${lane}"}[5m])) > ${limitPerSecond}`,
      forMinutes: 15,
      severity: 'warning',
      summary: `${capitalise(mail)} steadily comes at over ${about(limitPerSecond)} a second.`,
      firingReadings: [{ [outcomes(lane, 'sent')]: 1.1 * limitPerSecond }],
    },
    {
      name: 'MailIsParked',
      expression: 'sum(increase(mail_outcomes_total{outcome=~"parked|expired"}[15m])) > 0',
      forMinutes: 0,
      severity: 'warning',
      summary: 'Mail was parked in the dead-letter topic.',
      firingReadings: [{ [outcomes(lane, 'parked')]: usualPerSecond / 1_000 }],
    },
  ];
  const ofBulk: Alert[] = [
    {
      name: 'BulkMailIsLate',
      expression: `max(${age('bulk')}) > ${bulkAgeSeconds}`,
      forMinutes: 5,
      severity: 'warning',
      summary: `Bulk mail has waited for over ${formatSpan(bulkAgeMs)}.`,
      firingReadings: [{ [age('bulk')]: 1.1 * bulkAgeSeconds }],
    },
    {
      name: 'BulkLaneIsDown',
      ...laneIsDown('bulk', partitions.bulk),
      forMinutes: 5,
      severity: 'warning',
      summary: 'A partition of bulk mail has no worker.',
    },
  ];
  const usual = {
    [age(lane)]: 0.9 * targetSeconds,
    [owned(lane)]: partitions.urgent,
    [outcomes(lane, 'sent')]: usualPerSecond,
    [age('bulk')]: 0.9 * bulkAgeSeconds,
    [owned('bulk')]: partitions.bulk,
  };
  return { alerts: design === 'one-topic' ? always : [...always, ...ofBulk], usual };
}
