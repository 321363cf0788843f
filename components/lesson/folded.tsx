import type { ReactNode } from 'react';
import styles from './callouts.module.css';

export function Folded({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className={styles.folded}>
      <summary>{title}</summary>
      <div>{children}</div>
    </details>
  );
}
