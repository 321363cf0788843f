import type { ReactNode } from 'react';
import { notFair } from '@/lib/lab/format';
import styles from './panel.module.css';

interface Props {
  cause: string | undefined;
  /** Left out where a run cannot be started. */
  onRunAgain?: () => void;
}

/** Stands under the picture for as long as a disturbed figure is in it. */
export function UnfairNotice({ cause, onRunAgain }: Props): ReactNode {
  return (
    <div aria-live="polite">
      {cause && (
        <div className={styles.unfair}>
          <p>
            <strong>{notFair(cause)}</strong> The marked figures are not saved, and tick no task.
          </p>
          {onRunAgain && (
            <button type="button" className="button" onClick={onRunAgain}>
              Run again
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** Goes beside a figure that was disturbed. The notice gives the cause. */
export function UnfairMark(): ReactNode {
  return <em className={styles.unfairMark}>Not a fair test</em>;
}
