import { stringify } from 'yaml';
import { alertsFor, type Alert, type Readings } from '../alerts';
import { withPlainSpaces } from '../markdown';
import type { Topics } from '../names';
import type { Plan } from '../plan';

const TEST_MINUTES = 30;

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
      alert.firingReadings.map((readings) => ({
        name: `${alert.name} fires${readings ? '' : ' when no worker reports'}`,
        input_series: seriesOf(readings ? { ...usual, ...readings } : {}),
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
