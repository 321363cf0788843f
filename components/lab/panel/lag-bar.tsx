import type { ReactNode } from 'react';
import styles from './lag-bar.module.css';

/** Any lag shows a whole tile, since a sliver looks like a stray mark. */
const TILE_PX = 10;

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
      <i style={{ translate: lag ? `min(${emptyPercent}%, 100% - ${TILE_PX}px)` : '100%' }} />
    </div>
  );
}
