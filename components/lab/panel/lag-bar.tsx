import type { ReactNode } from 'react';
import styles from './lag-bar.module.css';

/** A queue whose length is its lag. Its head is at the right. */
export function LagBar({
  lag,
  fullLengthRecords,
}: {
  lag: number | null;
  fullLengthRecords: number;
}): ReactNode {
  const emptyPercent = 100 * Math.max(0, 1 - (lag ?? 0) / fullLengthRecords);
  return (
    <div className={styles.track} data-unknown={lag === null} aria-hidden>
      <i style={{ translate: `${emptyPercent}%` }} />
    </div>
  );
}
