import type { ReactNode } from 'react';
import { ActionButton } from './action-button';
import styles from './panel.module.css';

interface Props {
  isOn: boolean;
  isUnavailable?: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

export function Switch({ isOn, isUnavailable, onChange, children }: Props): ReactNode {
  return (
    <ActionButton
      role="switch"
      aria-checked={isOn}
      className={styles.switch}
      isUnavailable={isUnavailable}
      onPress={() => onChange(!isOn)}
    >
      {children}
    </ActionButton>
  );
}
