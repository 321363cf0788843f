import type { ReactNode } from 'react';
import { formatDuration, notFair } from '@/lib/lab/format';
import { isInDoubt, type Frame, type Measurement } from '@/lib/lab/frame';
import styles from './panel.module.css';

/** This is some ten times an idle lane's whole wait, so it could pass for a finding. */
const BUSY_FROM_MS = 40;

interface Props {
  /** Stands here while there is nothing to warn of. */
  smallPrint: string;
  /** Why a figure in the picture is marked. */
  cause: string | undefined;
  measurements: Measurement[];
  /** Null unless the run is live. */
  frame: Frame | null;
  /** Left out where a run cannot be started. */
  onRunAgain?: () => void;
}

/** The figures of the last few seconds mend themselves, so their warning passes too. */
function passingWarning({ serverDelayMs, disturbance }: Frame): string | undefined {
  if (serverDelayMs < BUSY_FROM_MS) return disturbance && notFair(disturbance);
  const busy = `Busy server: ${formatDuration(serverDelayMs)} of a wait may be ours, not Kafka’s`;
  return disturbance ? `Not a fair test. ${busy}` : busy;
}

/** It always has its place under the picture, so that a warning moves and covers nothing. */
export function FairnessLine({
  smallPrint,
  cause,
  measurements,
  frame,
  onRunAgain,
}: Props): ReactNode {
  const doubt = measurements.find(isInDoubt)?.caveat;
  const outcome = measurements.some(({ isSettled }) => isSettled) ? ' The conclusion stands.' : '';
  const ofMark = cause ? `Disturbed: ${cause}.${outcome}` : frame && passingWarning(frame);
  const warning = doubt ? notFair(doubt) : ofMark;
  return (
    <div className={styles.fairness} data-unfair={Boolean(doubt)}>
      <p>{smallPrint}</p>
      {warning && (
        <p key={warning} data-warning>
          {warning}
        </p>
      )}
      <span aria-live="polite" className="visually-hidden">
        {cause && 'A result was disturbed, and is marked.'}
      </span>
      {doubt && onRunAgain && (
        <button type="button" className="button" onClick={onRunAgain}>
          Run again
        </button>
      )}
    </div>
  );
}

/** Goes beside a figure that was disturbed. The line under the picture gives the cause. */
export function UnfairMark(): ReactNode {
  return <em className={styles.unfairMark}>Disturbed</em>;
}
