import type { ReactNode } from 'react';
import { formatCount, formatDuration, formatIn, plural, UNKNOWN } from '@/lib/lab/format';
import type { DesignResult } from '@/lib/lab/race/state';
import { UnfairMark } from '../panel/fairness';
import styles from './race.module.css';
import type { ShownDesign } from './shown-design';
import { Timeline } from './timeline';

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
  if (ownKind > 0) return { label, value: 'lost', note: 'even in a kind' };
  return otherKind > 0 ? { label, value: 'lost', note: 'across kinds' } : { label, value: 'kept' };
}

interface Props {
  shown: ShownDesign;
  urgentScore: Score;
  showsOrder: boolean;
}

export function DesignRow({ shown, urgentScore, showsOrder }: Props): ReactNode {
  const { design, workers, result } = shown;
  const workerCount = workers.urgent.count + workers.bulk.count;
  const groupCount = new Set(design.lanes.map(({ groupId }) => groupId)).size;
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
    <div role="group" aria-label={design.title} className={styles.design}>
      <p className={styles.title}>
        <strong>{design.title}</strong>{' '}
        {result?.disturbance ? (
          <UnfairMark />
        ) : (
          <span>{`${plural(design.lanes.length, 'topic')}, ${plural(groupCount, 'group')}`}</span>
        )}
      </p>
      <Timeline workerCount={workerCount} timelines={result?.timelines} />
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
