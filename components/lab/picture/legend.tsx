import type { ComponentProps, ReactNode } from 'react';
import styles from './picture.module.css';

/** Each entry is a meaning and its mark. One without a mark is a plain remark. */
export function Legend({ entries }: { entries: Record<string, ReactNode> }): ReactNode {
  return (
    <p className={styles.legend}>
      {Object.entries(entries).map(([meaning, mark]) => (
        <span key={meaning}>
          {mark} {meaning}
        </span>
      ))}
    </p>
  );
}

export function LineSwatch(stroke: ComponentProps<'path'>): ReactNode {
  return (
    <svg width="22" height="4" style={{ flex: 'none' }} aria-hidden>
      <path d="M1 2h21" strokeWidth={2} {...stroke} />
    </svg>
  );
}

export function blockSwatch(background: string, width: number, height: number): ReactNode {
  return <i style={{ background, width, height }} />;
}
