'use client';

import type { ReactNode } from 'react';
import { isTaskDone, lastAnswer } from '@/lib/review/progress';
import { useProgress } from '@/lib/review/store';
import styles from './home.module.css';

interface Props {
  readingMinutes: number;
  cardIds: string[];
  tasks: { labId: string; taskId: string }[];
}

export function LessonProgress({ readingMinutes, cardIds, tasks }: Props): ReactNode {
  const events = useProgress((progress) => progress.events);
  const known = cardIds.filter((id) => lastAnswer(events, id)?.isCorrect).length;
  const done = tasks.filter(({ labId, taskId }) => isTaskDone(events, labId, taskId)).length;
  return (
    <p className={styles.facts}>
      <span className={styles.meter} aria-hidden>
        <i style={{ scale: `${(known + done) / (cardIds.length + tasks.length || 1)} 1` }} />
      </span>
      {`${readingMinutes} min · ${known} of ${cardIds.length} cards known · ${done} of ${tasks.length} lab tasks`}
    </p>
  );
}
