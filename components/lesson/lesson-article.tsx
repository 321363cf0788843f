import type { ReactNode } from 'react';
import type { Lesson } from '@/lib/course/types';
import styles from './lesson-article.module.css';

export function LessonArticle({
  lesson,
  children,
}: {
  lesson: Lesson;
  children: ReactNode;
}): ReactNode {
  return (
    <article className={`page ${styles.article}`}>
      <header className={styles.header}>
        <p className="eyebrow">{lesson.readingMinutes} minutes’ reading, plus the labs</p>
        <h1>{lesson.title}</h1>
        <p className="lede">{lesson.goal}</p>
      </header>
      {children}
    </article>
  );
}
