import type { ReactNode } from 'react';
import type { ExercisePage } from '@/lib/course/types';
import { EXERCISE_NAMES, numberOf } from '@/lib/check/exercises';
import lessonStyles from '../lesson/lesson-article.module.css';
import { Neighbours } from '../lesson/neighbours';
import styles from './exercise.module.css';

interface Props {
  page: ExercisePage;
  previous: ExercisePage | undefined;
  next: ExercisePage | undefined;
  children: ReactNode;
}

export function ExerciseArticle({ page, previous, next, children }: Props): ReactNode {
  return (
    <article className={`page ${styles.article}`}>
      <header className={lessonStyles.header}>
        <p className="eyebrow">
          {page.name ? `Exercise ${numberOf(page.name)} of ${EXERCISE_NAMES.length}` : 'Exercises'}
        </p>
        <h1>{page.title}</h1>
        <p className="lede">{page.goal}</p>
      </header>
      {children}
      <Neighbours
        label="Other exercises"
        previous={previous}
        next={next ?? { path: '/exercises/finished', title: 'Finished workers' }}
      />
    </article>
  );
}
