import type { ReactNode } from 'react';
import styles from './lesson-article.module.css';

export function SectionHeading({ id, children }: { id?: string; children?: ReactNode }): ReactNode {
  return (
    <h2 id={id}>
      <a className={styles.anchor} href={`#${id}`}>
        {children}
      </a>
    </h2>
  );
}
