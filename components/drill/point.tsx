import { useId, type ReactNode } from 'react';
import styles from './drill.module.css';

/** One point of a model answer, for the reader to tick if they made it. */
export function Point({ children }: { children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={styles.point}>
      <input type="checkbox" aria-labelledby={id} />
      <div id={id}>{children}</div>
    </div>
  );
}
