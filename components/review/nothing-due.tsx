import type { ReactNode } from 'react';
import styles from './review.module.css';

interface Props {
  /** Undefined if no card has been answered. */
  nextDueAtMs: number | undefined;
  onPractise: () => void;
}

export function NothingDue({ nextDueAtMs, onPractise }: Props): ReactNode {
  const when =
    nextDueAtMs &&
    new Date(nextDueAtMs).toLocaleString('en-GB', {
      weekday: 'long',
      day: 'numeric',
      month: 'long',
      year: 'numeric',
    });
  return (
    <div tabIndex={-1} className={styles.rest}>
      <h2>Nothing is due</h2>
      {when ? (
        <p>
          Come back on <strong>{when}</strong>. Each right answer lengthens the gap before you see
          that card again.
        </p>
      ) : (
        <p>
          Cards that you answer in <a href="/#lessons">a lesson</a> come back here, shortly before
          you would forget them.
        </p>
      )}
      <p>
        <button type="button" className="button" onClick={onPractise}>
          Practise anyway
        </button>{' '}
        <small>Practice is not saved, and moves no date.</small>
      </p>
    </div>
  );
}
