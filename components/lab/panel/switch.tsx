import type { ReactNode } from 'react';
import styles from './panel.module.css';

interface Props {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

export function Switch({ isOn, onChange, children }: Props): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={isOn}
      className={`button ${styles.switch}`}
      onClick={() => onChange(!isOn)}
    >
      {children}
    </button>
  );
}
