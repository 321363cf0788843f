import type { ReactNode } from 'react';
import type { ExercisePage } from '@/lib/course/types';
import { numberOf } from '@/lib/check/exercises';
import styles from '../site/home.module.css';
import { Passes } from './passes';
import { Link } from '../site/link';

export function ExerciseList({ pages }: { pages: ExercisePage[] }): ReactNode {
  return (
    <nav aria-label="Exercises">
      <ol className={styles.lessons}>
        {pages.map(
          ({ name, path, title, description }) =>
            name && (
              <li key={name} value={numberOf(name)}>
                <Link href={path}>{title}</Link>
                <p>{description}</p>
                <Passes exercises={[name]} />
              </li>
            ),
        )}
      </ol>
    </nav>
  );
}
