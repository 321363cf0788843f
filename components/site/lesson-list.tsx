import type { ReactNode } from 'react';
import type { Lesson } from '@/lib/course/types';
import styles from './home.module.css';
import { LessonProgress } from './lesson-progress';

export function LessonList({ lessons }: { lessons: Lesson[] }): ReactNode {
  return (
    <nav aria-label="Lessons">
      <ol className={styles.lessons}>
        {lessons.map(({ slug, number, title, description, readingMinutes, cards, labs }) => (
          <li key={slug} value={number}>
            <a href={`/lessons/${slug}`}>{title}</a>
            <p>{description}</p>
            <LessonProgress
              readingMinutes={readingMinutes}
              cardIds={cards.map(({ id }) => id)}
              tasks={labs.flatMap(({ id, tasks }) =>
                Object.keys(tasks).map((taskId) => ({ labId: id, taskId })),
              )}
            />
          </li>
        ))}
      </ol>
    </nav>
  );
}
