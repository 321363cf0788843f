import type { ReactNode } from 'react';
import { WAIT_SAMPLES } from '@/lib/lab/race/state';
import styles from './race.module.css';

/** How long the oldest waiting reset had waited, at each moment. It shares its time axis with the workers' rows. */
export function WaitCurve({
  waitsMs = [],
  topMs,
}: {
  waitsMs: number[] | undefined;
  topMs: number;
}): ReactNode {
  const steps = waitsMs.map((ms) => `V${(1 - ms / topMs).toFixed(3)}h1`);
  return (
    <svg
      className={styles.waits}
      viewBox={`0 0 ${WAIT_SAMPLES} 1`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <path d={`M0 1${steps.join('')}V1z`} />
    </svg>
  );
}
