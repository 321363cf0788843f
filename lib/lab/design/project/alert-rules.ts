import { stringify } from 'yaml';
import { formatSpan } from '../../format';
import { byKind } from '../../kind';
import type { Plan } from '../estimate';
import { withPlainSpaces } from '../markdown';
import type { Topics } from '../names';
import { thresholdsOf } from '../thresholds';

// Prometheus runs labels and annotations as templates, so none of the reader's names go into a rule.

const TEST_MINUTES = 30;

/** By series: a gauge's value, or what a counter gains in a second. */
type Readings = Record<string, number>;

interface Alert {
  name: string;
  expression: string;
  forMinutes: number;
  severity: 'page' | 'warning';
  summary: string;
  /** The readings that set it off. Null stands for no worker at all. */
  troubles: (Readings | null)[];
}

const age = (lane: string): string => `mail_oldest_unsent_age_seconds{lane="${lane}"}`;
const owned = (lane: string): string => `mail_partitions_owned{lane="${lane}"}`;
const outcomes = (lane: string, outcome: string): string =>
  `mail_outcomes_total{lane="${lane}",outcome="${outcome}"}`;
const rounded = (value: number): number => Number(value.toPrecision(4));

function laneIsDown(lane: string, partitions: number): Pick<Alert, 'expression' | 'troubles'> {
  return {
    expression: `(sum(${owned(lane)}) or vector(0)) < ${partitions}`,
    troubles: [{ [owned(lane)]: partitions - 1 }, null],
  };
}

function alertsFor(plan: Plan, topics: Topics): { alerts: Alert[]; usual: Readings } {
  const { demand, design } = plan;
  const { warnPerSecond, bulkAgeMs } = thresholdsOf(plan);
  const lane = design === 'one-topic' ? 'shared' : 'urgent';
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
      summary: `Urgent mail has waited for over ${formatSpan(demand.targetMs)}.`,
      troubles: [{ [age(lane)]: 1.1 * targetSeconds }],
    },
    {
      name: 'UrgentLaneIsDown',
      ...laneIsDown(lane, partitions.urgent),
      forMinutes: 1,
      severity: 'page',
      summary: 'A partition of urgent mail has no worker, so its age is not known.',
    },
    {
      name: 'UrgentMailIsFailing',
      expression: `${rateOf('!="sent"')} > ${rateOf('="sent"')}`,
      forMinutes: 2,
      severity: 'page',
      summary: 'Most urgent mail fails, so it waits in the retry topic or is parked.',
      troubles: [{ [outcomes(lane, 'sent')]: 0, [outcomes(lane, 'retried')]: usualPerSecond }],
    },
    {
      name: 'UrgentRateNearsThePlansLimit',
      expression: `sum(rate(mail_outcomes_total{lane="${lane}"}[5m])) > ${limitPerSecond}`,
      forMinutes: 15,
      severity: 'warning',
      summary: 'Urgent mail has used up half of the room that the plan left it.',
      troubles: [{ [outcomes(lane, 'sent')]: 1.1 * limitPerSecond }],
    },
    {
      name: 'MailIsParked',
      expression: 'sum(increase(mail_outcomes_total{outcome=~"parked|expired"}[15m])) > 0',
      forMinutes: 0,
      severity: 'warning',
      summary: 'Mail is in the dead-letter topic. Its reason header says why.',
      troubles: [{ [outcomes(lane, 'parked')]: usualPerSecond / 1_000 }],
    },
  ];
  const ofBulk: Alert[] = [
    {
      name: 'BulkMailIsLate',
      expression: `max(${age('bulk')}) > ${bulkAgeSeconds}`,
      forMinutes: 5,
      severity: 'warning',
      summary: `Bulk mail has waited for over ${formatSpan(bulkAgeMs)}.`,
      troubles: [{ [age('bulk')]: 1.1 * bulkAgeSeconds }],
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

function seriesOf(readings: Readings): object[] {
  const plain = (value: number): string => value.toFixed(12).replace(/\.?0+$/, '');
  return Object.entries(readings).map(([series, value]) => ({
    series,
    values: series.includes('_total')
      ? `0+${plain(60 * value)}x${TEST_MINUTES}`
      : `${plain(value)}+0x${TEST_MINUTES}`,
  }));
}

/** Prometheus's rules for a plan, and tests of them for `promtool test rules`. */
export function alertFiles(plan: Plan, topics: Topics): Record<string, string> {
  const { alerts, usual } = alertsFor(plan, topics);
  const rules = alerts.map(({ name, expression, forMinutes, severity, summary }) => ({
    alert: name,
    expr: expression,
    for: `${forMinutes}m`,
    labels: { severity },
    annotations: { summary },
  }));
  const expecting = ({ name, severity, summary }: Alert, fires: boolean): object => ({
    eval_time: `${TEST_MINUTES}m`,
    alertname: name,
    exp_alerts: fires ? [{ exp_labels: { severity }, exp_annotations: { summary } }] : [],
  });
  const tests = [
    {
      name: 'On a day as planned, nothing fires',
      input_series: seriesOf(usual),
      alert_rule_test: alerts.map((alert) => expecting(alert, false)),
    },
    ...alerts.flatMap((alert) =>
      alert.troubles.map((trouble) => ({
        name: `${alert.name} fires${trouble ? '' : ' when no worker reports'}`,
        input_series: seriesOf(trouble ? { ...usual, ...trouble } : {}),
        alert_rule_test: [expecting(alert, true)],
      })),
    ),
  ].map((test) => ({ ...test, interval: '1m' }));
  const yaml = (value: object): string => withPlainSpaces(stringify(value, { lineWidth: 0 }));
  return {
    'alerts.yml': yaml({ groups: [{ name: 'mail-lanes', rules }] }),
    'alerts.test.yml': yaml({ rule_files: ['alerts.yml'], evaluation_interval: '1m', tests }),
  };
}
