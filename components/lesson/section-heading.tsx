import type { ReactNode } from 'react';
import styles from './lesson-article.module.css';
import { Link } from '../site/link';

export function SectionHeading({ id, children }: { id?: string; children?: ReactNode }): ReactNode {
  return (
    <h2 id={id}>
      <Link className={styles.anchor} href={`#${id}`}>
        {children}
      </Link>
    </h2>
  );
}
