import type { ReactNode } from 'react';
import styles from './lesson-article.module.css';

export interface Neighbour {
  path: string;
  title: string;
}

export function Neighbours({
  label,
  previous,
  next,
}: {
  label: string;
  previous: Neighbour | undefined;
  next: Neighbour;
}): ReactNode {
  return (
    <nav aria-label={label} className={styles.neighbours}>
      {previous && (
        <a rel="prev" href={previous.path}>
          <span className="eyebrow">Previous</span> {previous.title}
        </a>
      )}
      <a rel="next" href={next.path}>
        <span className="eyebrow">Next</span> {next.title}
      </a>
    </nav>
  );
}
