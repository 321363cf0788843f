import { useRef, type ReactNode } from 'react';
import type { LessonOutline } from '@/lib/course/outline';
import type { EventOf } from '@/lib/review/events';
import { standingResets } from '@/lib/review/progress';
import { record, useProgress } from '@/lib/review/store';
import { subjectIdsOf } from '@/lib/review/way-in';
import { ActionButton } from '../lab/panel/action-button';
import styles from './review.module.css';
import { keepingStill } from './stillness';

interface Props {
  lesson: LessonOutline;
  /** The resets, of any lesson, on which the import and this device disagree. */
  resets: EventOf<'reset'>[];
}

/** After an import, offers to bring back what a reset of this lesson hides. */
export function HiddenByReset({ lesson, resets }: Props): ReactNode {
  const log = useProgress((progress) => progress.log);
  const row = useRef<HTMLParagraphElement>(null);
  const subjectIds = subjectIdsOf(lesson);
  const ownIds = resets
    .filter((reset) => reset.subjectIds.some((id) => subjectIds.includes(id)))
    .map(({ id }) => id);
  if (ownIds.length === 0) return null;

  const standing = standingResets(log).filter(({ id }) => ownIds.includes(id));
  const undo = (): void => standing.forEach(({ id }) => record({ type: 'undo', resetId: id }));
  return (
    <p ref={row} className={`card ${styles.hiddenByReset}`}>
      <span role="status">
        {standing.length > 0
          ? `A reset of “${lesson.title}” hides some of this progress. Undo it to get that back.`
          : `The progress in “${lesson.title}” is back.`}
      </span>
      <ActionButton
        subject={`of ${lesson.title}`}
        isUnavailable={standing.length === 0}
        onPress={() => keepingStill(row.current, undo)}
      >
        Undo the reset
      </ActionButton>
    </p>
  );
}
