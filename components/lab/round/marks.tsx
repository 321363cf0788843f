import type { ReactNode } from 'react';
import styles from './round.module.css';

export type Tone = 'urgent' | 'bulk' | 'held' | 'past' | 'good' | 'bad' | 'ink' | 'plan' | 'hollow';

export type Shape = 'bar' | 'diamond' | 'two-diamonds' | 'cross';

export const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

const DIAMOND = 'm0 -5l5 5l-5 5l-5 -5z';
const CROSS = 'M-3.5 -3.5l7 7m0 -7l-7 7';

export interface MarkProps {
  shape: Shape;
  tone?: Tone;
}

/** It keeps its size at any width of the drawing, where `x` is a percentage. */
export function Mark({ shape, tone, x, y }: MarkProps & { x: string; y: number }): ReactNode {
  return (
    <svg x={x} y={y}>
      {shape === 'bar' && <rect data-tone={tone} x={-6} y={-4} width={12} height={8} rx={2} />}
      {shape === 'diamond' && <path data-tone={tone} d={`M0 0${DIAMOND}`} />}
      {shape === 'two-diamonds' && <path data-tone={tone} d={`M0 -4${DIAMOND}M0 4${DIAMOND}`} />}
      {shape === 'cross' && (
        <>
          <path className={styles.halo} d={CROSS} />
          <path className={styles.cross} d={CROSS} />
        </>
      )}
    </svg>
  );
}

interface DrawingProps {
  /** All that it shows, in words. */
  description: string;
  heightPx: number;
  /** Leaves room on the left for text that ends at 0. */
  hasNames?: boolean;
  children: ReactNode;
}

export function Drawing({ description, heightPx, hasNames, children }: DrawingProps): ReactNode {
  return (
    <div className={hasNames ? styles.withNames : undefined}>
      <svg
        role="img"
        aria-label={description}
        className={styles.drawing}
        width="100%"
        height={heightPx}
      >
        {children}
      </svg>
    </div>
  );
}

export function Key({ entries }: { entries: Record<string, MarkProps> }): ReactNode {
  return (
    <p className={styles.key}>
      {Object.entries(entries).map(([meaning, mark]) => (
        <span key={meaning}>
          <svg aria-hidden className={styles.drawing} width={12} height={12}>
            <Mark {...mark} x="50%" y={6} />
          </svg>
          {meaning}
        </span>
      ))}
    </p>
  );
}

/** A partition's records in order of offset, each in its own tone. */
export function LogStrip({ tones, y }: { tones: Tone[]; y: number }): ReactNode {
  return tones.map((tone, offset) => (
    <rect
      key={offset}
      data-tone={tone}
      x={percent(offset / tones.length)}
      y={y}
      width={percent(0.8 / tones.length)}
      height={10}
    />
  ));
}
