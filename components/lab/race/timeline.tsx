import type { ReactNode } from 'react';
import { KINDS } from '@/lib/lab/kind';
import { TIMELINE_MARKS, TIMELINE_SLOTS } from '@/lib/lab/race/state';
import styles from './race.module.css';

/** Urgent work fills its row and bulk work does not, so the two differ in more than colour. */
const HEIGHTS = { urgent: 0.86, bulk: 0.5 };

function bars(timelines: string[], pattern: RegExp, height: number): string {
  return timelines
    .flatMap((timeline, row) =>
      [...timeline.matchAll(pattern)].map(
        ({ index, 0: { length } }) =>
          `M${index} ${row + (1 - height) / 2}h${length}v${height}h-${length}z`,
      ),
    )
    .join('');
}

/** A row for each worker, and time from left to right. */
export function Timeline({
  workerCount,
  timelines = [],
  fetchSlots = [],
}: {
  workerCount: number;
  timelines: string[] | undefined;
  fetchSlots: number[][] | undefined;
}): ReactNode {
  const slotCount = timelines.join('').length;
  const percentOn = (mark: string): number =>
    Math.round((100 * (timelines.join('').split(mark).length - 1)) / slotCount);
  const label =
    slotCount > 0
      ? `The workers spent ${percentOn(TIMELINE_MARKS.urgent)}% of their time on urgent mail and ${percentOn(TIMELINE_MARKS.bulk)}% on bulk.`
      : 'The race has not begun.';
  return (
    <svg
      className={styles.timeline}
      viewBox={`0 0 ${TIMELINE_SLOTS} ${workerCount}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
    >
      <path className={styles.idle} d={bars(timelines, /.+/g, HEIGHTS.urgent)} />
      {KINDS.map((kind) => (
        <path
          key={kind}
          className={styles[kind]}
          d={bars(timelines, new RegExp(`${TIMELINE_MARKS[kind]}+`, 'g'), HEIGHTS[kind])}
        />
      ))}
      <path
        className={styles.fetch}
        d={fetchSlots
          .flatMap((slots, row) => slots.map((slot) => `M${slot} ${row + 0.07}v0.86`))
          .join('')}
      />
    </svg>
  );
}
