import type { ReactNode } from 'react';
import { ActionButton } from './action-button';
import { CopyableCommand } from './copyable-command';
import type { Hindrance } from './hindrance';
import styles from './panel.module.css';

interface Props {
  hindrance: Hindrance;
  /** Null if there is nothing to play. */
  onPlay: (() => void) | null;
  hasFailed: boolean;
  children: ReactNode;
}

/** Lies over the picture, so that its coming and going moves nothing. */
export function HindranceNotice({ hindrance, onPlay, hasFailed, children }: Props): ReactNode {
  const { reason, remedy, command } = hindrance;
  return (
    <div className={styles.problem}>
      <p>
        <strong>{reason}</strong> {remedy}
      </p>
      {command && <CopyableCommand command={command} purpose="The remedy" />}
      {children}
      {onPlay && (
        <p>
          <ActionButton onPress={onPlay}>Play recorded run</ActionButton>{' '}
          <span role="status">{hasFailed && 'The recording did not load.'}</span>
        </p>
      )}
    </div>
  );
}
