import type { ReactNode } from 'react';
import type { ParkedMail } from '@/lib/lab/commits/state';
import styles from './commits.module.css';

/** It has a fixed height and scrolls, so that parking a mail moves nothing on the page. */
export function ParkedList({
  labId,
  parked,
}: {
  labId: string;
  parked: ParkedMail[] | undefined;
}): ReactNode {
  return (
    <div role="group" aria-labelledby={`${labId}-parked`} tabIndex={0} className={styles.parked}>
      <p id={`${labId}-parked`}>Parked in the dead-letter topic</p>
      {parked?.length === 0 && <p>Nothing.</p>}
      <ul>
        {parked?.map(({ mail, value, reason }) => (
          <li key={mail}>
            <code>{value}</code> {reason}
          </li>
        ))}
      </ul>
    </div>
  );
}
