import type { ReactNode } from 'react';
import { useIsHydrated } from '../../site/use-is-hydrated';
import type { Run } from '../run/use-run';
import styles from './panel.module.css';

interface Props {
  isRunning: boolean;
  isPossible: boolean;
  titleId: string;
  session: Pick<Run['session'], 'start' | 'stop'>;
}

/** One button for both, so that keyboard focus stays where it is. */
export function StartButton({ isRunning, isPossible, titleId, session }: Props): ReactNode {
  const isHydrated = useIsHydrated();
  return (
    <button
      type="button"
      className={`button ${isRunning ? '' : 'primary'} ${styles.start}`}
      aria-describedby={titleId}
      disabled={!isHydrated || !(isPossible || isRunning)}
      onClick={() => (isRunning ? session.stop() : void session.start())}
    >
      {isRunning ? 'Stop lab' : 'Start lab'}
    </button>
  );
}
