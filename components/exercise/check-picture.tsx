import { max, range } from 'd3-array';
import { area, curveStepAfter } from 'd3-shape';
import type { ReactNode } from 'react';
import type { CallTick, CheckReport } from '@/lib/check/report';
import { capitalise, formatCount, UNKNOWN } from '@/lib/lab/format';
import { KINDS, type Kind } from '@/lib/lab/kind';
import { Bulk, Urgent } from '../lesson/kinds';
import styles from './check-picture.module.css';

const AXIS_STEP_MS = 5_000;
/** A handful of waiting mails should not fill the height that a backlog does. */
const LEAST_TOP = 24;
const MARK_ROWS = 2;

const LABELS = { urgent: Urgent, bulk: Bulk };
const MISHAPS = { refused: 'refused', parked: 'parked', twice: 'sent twice' };

/** Each shape is drawn around the origin, so that it keeps its size however wide the picture is. */
const SHAPES = {
  refused: 'M-3-3l6 6m0-6l-6 6',
  parked: 'M-3.5-3.5h7v7h-7z',
  twice: 'M0-5l5 9h-10z',
};

type Mishap = keyof typeof MISHAPS;

function Shape({ mishap }: { mishap: Mishap }): ReactNode {
  return <path className={styles[mishap]} d={SHAPES[mishap]} />;
}

interface LaneProps {
  kind: Kind;
  report: CheckReport;
  /** As a percentage of the width. */
  xOf: (atMs: number) => number;
  top: number;
}

function Lane({ kind, report, xOf, top }: LaneProps): ReactNode {
  const Label = LABELS[kind];
  const ticks = report.ticks.filter((tick) => tick.kind === kind);
  const withOutcome = (outcome: CallTick['outcome']): CallTick[] =>
    ticks.filter((tick) => tick.outcome === outcome);
  const mishaps = (Object.keys(MISHAPS) as Mishap[]).filter(
    (mishap) => withOutcome(mishap).length > 0,
  );
  const waitingNow = report.waiting.at(-1)?.[kind];
  // A square root keeps four resets visible beside two hundred newsletters.
  const queue = area<CheckReport['waiting'][number]>()
    .curve(curveStepAfter)
    .x(({ atMs }) => xOf(atMs))
    .y0(100)
    .y1((sample) => 100 - 100 * Math.sqrt(sample[kind] / top));

  return (
    <div className={styles.lane} data-kind={kind}>
      <p>
        <Label>{capitalise(kind)}</Label>
        <span>{waitingNow === undefined ? UNKNOWN : formatCount(waitingNow)} waiting</span>
        <span>{formatCount(withOutcome('sent').length)} sent</span>
        {mishaps.map((mishap) => (
          <span key={mishap}>
            <svg viewBox="-6 -6 12 12" width="12" height="12" aria-hidden>
              <Shape mishap={mishap} />
            </svg>
            {formatCount(withOutcome(mishap).length)} {MISHAPS[mishap]}
          </span>
        ))}
      </p>
      <div className={styles.plot} aria-hidden>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path className={styles.queue} d={queue(report.waiting) ?? ''} />
        </svg>
        <svg viewBox="0 0 100 10" preserveAspectRatio="none">
          <path
            className={styles.sent}
            d={withOutcome('sent')
              .map(({ atMs }) => `M${xOf(atMs).toFixed(2)} 1v8`)
              .join('')}
          />
        </svg>
        <svg>
          {mishaps.flatMap((mishap) =>
            withOutcome(mishap).map(({ atMs }, index) => (
              <svg key={`${mishap} ${index}`} x={`${xOf(atMs)}%`} y="50%" overflow="visible">
                <Shape mishap={mishap} />
              </svg>
            )),
          )}
        </svg>
        {report.marks.map(({ atMs }, index) => (
          <i key={index} style={{ left: `${xOf(atMs)}%` }} />
        ))}
      </div>
    </div>
  );
}

/** @param whole the report at its end, if that is known, so that a replay's axes hold still */
export function CheckPicture({
  report,
  whole = report,
}: {
  report: CheckReport;
  whole?: CheckReport;
}): ReactNode {
  const stepMs = AXIS_STEP_MS * Math.ceil((whole.elapsedMs + 1) / (8 * AXIS_STEP_MS));
  const spanMs = stepMs * Math.max(2, Math.ceil(whole.elapsedMs / stepMs));
  const xOf = (atMs: number): number => (100 * atMs) / spanMs;
  const top = Math.max(
    LEAST_TOP,
    max(whole.waiting, ({ urgent, bulk }) => Math.max(urgent, bulk)) ?? 0,
  );
  // A label slides from starting at its place to ending there, so that none leaves the picture.
  const placed = (atMs: number): object => ({ left: `${xOf(atMs)}%`, translate: `${-xOf(atMs)}%` });

  return (
    <figure className={styles.picture}>
      <div className={styles.marks}>
        {report.marks.map(({ atMs, text }, index) => (
          <span key={index} style={{ ...placed(atMs), bottom: `${(index % MARK_ROWS) * 1.05}rem` }}>
            {text}
          </span>
        ))}
      </div>
      {KINDS.map((kind) => (
        <Lane key={kind} kind={kind} report={report} xOf={xOf} top={top} />
      ))}
      <div className={styles.axis} aria-hidden>
        {range(0, spanMs + 1, stepMs).map((atMs) => (
          <span key={atMs} style={placed(atMs)}>
            {atMs / 1_000} s
          </span>
        ))}
      </div>
      <figcaption>
        The shaded height is the mail that waits, and each stroke beneath it is a mail sent. The
        provider is a stand-in that sends nothing.
      </figcaption>
    </figure>
  );
}
