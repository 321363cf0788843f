import type { ReactNode } from 'react';
import { BACKLOG_MAILS, type FaultsState } from '@/lib/lab/faults/state';
import { formatCount } from '@/lib/lab/format';
import type { Kind } from '@/lib/lab/kind';
import { totalLag } from '@/lib/lab/offsets';
import { LagBar } from '../panel/lag-bar';
import styles from './faults.module.css';

const NAMES = { urgent: 'High lane', bulk: 'Normal lane' };
const FULL_LENGTH_RECORDS = BACKLOG_MAILS * 1.25;

export function LaneRow({ kind, state }: { kind: Kind; state: FaultsState | null }): ReactNode {
  const lane = state?.lanes[kind];
  const lag = totalLag(lane);
  return (
    <div
      role="group"
      aria-label={NAMES[kind]}
      className={styles.lane}
      data-holds={lane?.bulkWaiting ? 'bulk' : kind}
    >
      <p className={styles.label}>
        <span>{NAMES[kind]}</span> <b>{`lag ${formatCount(lag)}`}</b>
      </p>
      <LagBar lag={lag} fullLengthRecords={FULL_LENGTH_RECORDS} />
    </div>
  );
}
