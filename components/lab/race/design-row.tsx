import type { ReactNode } from 'react';
import { formatCount, formatDuration, formatIn, UNKNOWN } from '@/lib/lab/format';
import { KINDS } from '@/lib/lab/kind';
import type { DesignResult } from '@/lib/lab/race/state';
import { UnfairMark } from '../panel/fairness';
import styles from './race.module.css';
import type { ShownDesign } from './shown-design';
import { Timeline } from './timeline';
import { WaitCurve } from './wait-curve';

export interface Score {
  label: string;
  value: string;
  note?: string;
  isBad?: boolean;
}

function bulkScore(result: DesignResult | undefined): Score {
  const label = 'Bulk sent';
  if (!result) return { label, value: UNKNOWN };
  const { sent, created, isStarved } = result.bulk;
  if (created === 0) return { label, value: 'none', note: 'none came' };
  const note = isStarved ? 'starved' : `of ${formatCount(created)}`;
  return { label, value: formatCount(sent), note, isBad: isStarved };
}

function orderScore(result: DesignResult | undefined): Score {
  const label = 'Order per user';
  if (!result) return { label, value: UNKNOWN };
  const { ownKind, otherKind } = result.overtook;
  if (ownKind > 0) return { label, value: 'mixed', note: 'even in a kind' };
  return otherKind > 0 ? { label, value: 'mixed', note: 'across kinds' } : { label, value: 'kept' };
}

interface Props {
  shown: ShownDesign;
  urgentScore: Score;
  showsOrder: boolean;
  /** The wait at the top of every row's curve. */
  topMs: number;
  isRoomy: boolean;
}

export function DesignRow({ shown, urgentScore, showsOrder, topMs, isRoomy }: Props): ReactNode {
  const { title, shape, workers, result } = shown;
  const workerCount = workers.urgent.count + workers.bulk.count;
  const idle = result?.idlePercent;
  const scores: Score[] = [
    urgentScore,
    bulkScore(result),
    {
      label: 'Idle capacity',
      value: typeof idle === 'number' ? formatIn('percent', idle) : UNKNOWN,
    },
    ...(showsOrder ? [orderScore(result)] : []),
  ];
  return (
    <div role="group" aria-label={title} className={styles.design} data-is-roomy={isRoomy}>
      <p className={styles.title}>
        <strong>{title}</strong> {result?.disturbance ? <UnfairMark /> : <span>{shape}</span>}
      </p>
      <p className={styles.queues}>
        {KINDS.map((kind) => (
          <span key={kind} data-kind={kind}>
            {result && `${formatCount(result[kind].created - result[kind].sent)} ${kind} waiting`}
          </span>
        ))}
      </p>
      <div className={styles.history}>
        <WaitCurve waitsMs={result?.urgentWaitsMs} topMs={topMs} />
        <Timeline
          workerCount={workerCount}
          timelines={result?.timelines}
          fetchSlots={result?.fetchSlots}
        />
      </div>
      <div className={styles.scores}>
        {scores.map(({ label, value, note, isBad }) => (
          <p key={label} data-bad={isBad}>
            <span>{label}</span> <strong>{value}</strong> <span>{note ?? '\u00a0'}</span>
          </p>
        ))}
      </div>
    </div>
  );
}

export function longestWaitScore(result: DesignResult | undefined): Score {
  const label = 'Longest urgent wait';
  if (!result?.urgentWait) return { label, value: UNKNOWN };
  const { urgent, urgentWait } = result;
  const value = formatDuration(urgentWait.maxMs);
  if (urgent.isStarved) return { label, value, note: 'starved, and rising', isBad: true };
  const isRising = (urgent.oldestWaitingMs ?? 0) > Math.max(1_000, 0.95 * urgentWait.maxMs);
  const note = isRising
    ? 'and rising'
    : `${formatCount(urgent.sent)} of ${formatCount(urgent.created)} sent`;
  return { label, value, note };
}
