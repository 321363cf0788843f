import type { ReactNode } from 'react';
import { formatDuration } from '@/lib/lab/format';
import styles from './panel.module.css';

/** Some four times an idle lane's whole wait, so that it could pass for a finding. */
const BUSY_FROM_MS = 40;

export function BusyNotice({ serverDelayMs }: { serverDelayMs: number }): ReactNode {
  return (
    <div className={styles.busy}>
      {serverDelayMs >= BUSY_FROM_MS && (
        <p
          key={serverDelayMs}
        >{`Busy server: ${formatDuration(serverDelayMs)} of a wait may be ours, not Kafka’s`}</p>
      )}
    </div>
  );
}
