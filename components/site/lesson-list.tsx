import type { ReactNode } from 'react';
import type { Lesson } from '@/lib/course/types';
import styles from './home.module.css';

export function LessonList({ lessons }: { lessons: Lesson[] }): ReactNode {
  return (
    <nav aria-label="Lessons">
      <ol className={styles.lessons}>
        {lessons.map(({ slug, title, description, readingMinutes }) => (
          <li key={slug}>
            <a href={`/lessons/${slug}`}>{title}</a>
            <p>{description}</p>
            <p className={styles.facts}>{readingMinutes} min</p>
          </li>
        ))}
      </ol>
    </nav>
  );
}
