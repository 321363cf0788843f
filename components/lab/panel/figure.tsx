import type { ReactNode } from 'react';
import styles from './figure.module.css';

interface Props {
  label: string;
  value: string;
  note?: ReactNode;
}

export function Figure({ label, value, note }: Props): ReactNode {
  return (
    <p className={styles.figure}>
      <span>{label}</span> <strong>{value}</strong>{' '}
      {note !== undefined && <span>{note || '\u00a0'}</span>}
    </p>
  );
}

export function FigureRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}
