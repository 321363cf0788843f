import type { ReactNode } from 'react';
import styles from './kinds.module.css';

/** Urgent mail is an orange diamond wherever it appears. */
export function Urgent({ children }: { children?: ReactNode }): ReactNode {
  return <span className={styles.urgent}>{children}</span>;
}

/** Bulk mail is a blue square wherever it appears. */
export function Bulk({ children }: { children?: ReactNode }): ReactNode {
  return <span className={styles.bulk}>{children}</span>;
}
