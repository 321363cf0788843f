import type { CSSProperties, ReactNode } from 'react';
import { range, ticks } from 'd3-array';
import {
  AS_PLANNED,
  atUrgentRate,
  breakingRate,
  meetsTarget,
  urgentWaitMs,
  type Conditions,
} from '@/lib/planner/estimate';
import { FULL_MARGIN } from '@/lib/planner/margin';
import type { Plan } from '@/lib/planner/plan';
import { formatApproximately as about, formatSpan } from '@/lib/lab/format';
import { Legend, LineSwatch } from '../picture/legend';
import styles from './plan.module.css';

const STEPS = 40;
/** How far the axes reach past the breaking point and the target. */
const ROOM = { right: 1.12, top: 1.3 };
const PLANNED_LINE = { stroke: 'var(--urgent)', strokeWidth: 2.5 };
const TROUBLED_LINE = { stroke: 'var(--muted)', strokeWidth: 1.5, strokeDasharray: '5 4' };

/** The upper bound on the urgent wait as urgent mail grows, by the plan's arithmetic. */
export function LoadCurve({ plan }: { plan: Plan }): ReactNode {
  const { urgentPerSecond: today, targetMs } = plan.demand;
  const [breaks, breaksInTrouble] = [
    breakingRate(plan, AS_PLANNED),
    breakingRate(plan, FULL_MARGIN),
  ];
  const hasTroubledCurve = meetsTarget(atUrgentRate(plan, today / 1_000), FULL_MARGIN);
  const xOf = (perSecond: number): number => (100 * perSecond) / (ROOM.right * breaks);
  const yOf = (ms: number): number => Math.max(0, 100 - (100 * ms) / (ROOM.top * targetMs));
  const at = (perSecond: number, ms: number): CSSProperties => ({
    left: `${xOf(perSecond).toFixed(2)}%`,
    top: `${yOf(ms).toFixed(2)}%`,
  });

  function pointsOf(conditions: Conditions, end: number): string {
    // The points crowd towards the breaking point, where the curve bends.
    const rates = range(STEPS + 1).map((step) => end * (1 - (1 - step / STEPS) ** 3));
    const beyond = range(1, STEPS + 1).map((step) => end * (1 + (step / STEPS) * (ROOM.right - 1)));
    const all = [...rates, ...beyond].map((perSecond) => [
      xOf(perSecond),
      yOf(urgentWaitMs(atUrgentRate(plan, perSecond), conditions)),
    ]);
    // The line ends where it leaves the top of the plot.
    const points = all.slice(0, all.findIndex(([, y]) => y === 0) + 1 || undefined);
    return points.map((point) => point.map((value) => value.toFixed(2)).join()).join(' ');
  }

  const todayMs = urgentWaitMs(plan, AS_PLANNED);
  const isCrowded = xOf(today) > 45;
  const asPlanned = `As planned: at most ${formatSpan(todayMs)} at today’s ${about(today)} a second. It holds the target up to ${about(breaks)}.`;
  const inTrouble = `With a worker gone and a slow provider, it ${hasTroubledCurve ? `holds up to ${about(breaksInTrouble)}` : 'may miss the target at any load'}.`;
  return (
    <figure aria-label="Model: urgent wait against load" className={styles.curve}>
      <p>
        <strong>An upper bound on the urgent wait</strong>, as load grows. A model, not a
        measurement.
      </p>
      <div className={styles.plot} aria-hidden>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <line x1={0} x2={100} y1={yOf(targetMs)} y2={yOf(targetMs)} stroke="var(--line-strong)" />
          {hasTroubledCurve && (
            <polyline points={pointsOf(FULL_MARGIN, breaksInTrouble)} {...TROUBLED_LINE} />
          )}
          <polyline points={pointsOf(AS_PLANNED, breaks)} {...PLANNED_LINE} />
        </svg>
        <span className={styles.targetLabel} style={at(0, targetMs)}>
          {`target ${formatSpan(targetMs)}`}
        </span>
        <span
          className={styles.point}
          data-side={isCrowded ? 'left' : 'right'}
          data-is-high={yOf(todayMs) < 88}
          style={at(today, todayMs)}
        >
          <b>today</b>
        </span>
        <span className={styles.point} data-side="left" data-is-break style={at(breaks, targetMs)}>
          <b>{`holds to ${about(breaks)}/s`}</b>
        </span>
        {ticks(0, ROOM.right * breaks * 0.97, 4).map((tick) => (
          <span key={tick} className={styles.tick} style={at(tick, 0)}>
            {about(tick)}
          </span>
        ))}
      </div>
      <p className={styles.axis}>urgent mails a second</p>
      <figcaption>
        <Legend
          entries={{
            [asPlanned]: <LineSwatch {...PLANNED_LINE} />,
            [inTrouble]: hasTroubledCurve && <LineSwatch {...TROUBLED_LINE} />,
          }}
        />
      </figcaption>
    </figure>
  );
}
