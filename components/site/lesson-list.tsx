import type { ReactNode } from 'react';
import type { LessonOutline } from '@/lib/course/outline';
import type { Lesson } from '@/lib/course/types';
import styles from './home.module.css';
import { LessonProgress } from './lesson-progress';
import { Link } from './link';

export function LessonList({
  lessons,
  outlines,
}: {
  lessons: Lesson[];
  outlines: LessonOutline[];
}): ReactNode {
  return (
    <nav aria-label="Lessons">
      <ol className={styles.lessons}>
        {lessons.map(({ slug, number, title, description, readingMinutes }, index) => (
          <li key={slug} value={number}>
            <Link href={`/lessons/${slug}`}>{title}</Link>
            <p>{description}</p>
            {outlines[index] && (
              <LessonProgress lesson={outlines[index]} prefix={`${readingMinutes} min · `} />
            )}
          </li>
        ))}
      </ol>
    </nav>
  );
}
