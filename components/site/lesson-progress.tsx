'use client';

import type { ReactNode } from 'react';
import type { LessonOutline } from '@/lib/course/outline';
import { useProgress } from '@/lib/review/store';
import { tallyOf } from '../review/tally';
import styles from './home.module.css';

export function ProgressLine({ share, text }: { share: number; text: string }): ReactNode {
  return (
    <p className={styles.facts}>
      <span className={styles.meter} style={{ backgroundSize: `${100 * share}%` }} />
      {text}
    </p>
  );
}

export function LessonProgress({
  lesson,
  prefix = '',
}: {
  lesson: LessonOutline;
  prefix?: string;
}): ReactNode {
  const events = useProgress((progress) => progress.events);
  const { share, text } = tallyOf(lesson, events);
  return <ProgressLine share={share} text={prefix + text} />;
}
