import type { ReactNode } from 'react';
import styles from './callouts.module.css';

export function Aside({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div role="note" className={`stack ${styles.aside}`}>
      <p className="eyebrow">{title}</p>
      {children}
    </div>
  );
}

export function SayIt({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="note" className={`stack ${styles.sayIt}`}>
      <p className="eyebrow">Say it in 30 seconds</p>
      {children}
    </div>
  );
}

export function Folded({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className={styles.folded}>
      <summary className="secondary">{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
