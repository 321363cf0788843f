import type { ReactNode } from 'react';
import { formatDuration, notFair } from '@/lib/lab/format';
import type { Frame } from '@/lib/lab/frame';
import styles from './panel.module.css';

/** Some four times an idle lane's whole wait, so that it could pass for a finding. */
const BUSY_FROM_MS = 40;

/** For the figures of the last few seconds, which mend themselves. */
export function BusyNotice({ frame }: { frame: Frame | null }): ReactNode {
  const { serverDelayMs = 0, disturbance } = frame ?? {};
  const busy = `Busy server: ${formatDuration(serverDelayMs)} of a wait may be ours, not Kafka’s`;
  const text = disturbance ? notFair(disturbance) : serverDelayMs >= BUSY_FROM_MS && busy;
  return <div className={styles.busy}>{text && <p key={text}>{text}</p>}</div>;
}
