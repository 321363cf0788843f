import type { ReactNode } from 'react';
import styles from './panel.module.css';

interface Props {
  isOn: boolean;
  isUnavailable?: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

export function Switch({ isOn, isUnavailable, onChange, children }: Props): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={isOn}
      className={`button ${styles.switch}`}
      aria-disabled={isUnavailable || undefined}
      onClick={() => !isUnavailable && onChange(!isOn)}
    >
      {children}
    </button>
  );
}
