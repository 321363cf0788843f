import { range } from 'd3-array';
import type { CSSProperties, ReactNode } from 'react';
import type { PartitionState } from '@/lib/lab/lanes/state';
import styles from './queue.module.css';

/** Enough to show a trickle; a flood would only be a blur. */
const ARRIVALS_DRAWN = 5;

interface Props {
  partition: PartitionState | null;
  fullLengthRecords: number;
  carriesBulk: boolean;
  followedAhead: number | null;
}

/** A partition, drawn as a queue whose length is its lag. The worker is at the right end. */
export function Queue(props: Props): ReactNode {
  const { partition, fullLengthRecords, carriesBulk, followedAhead } = props;
  if (!partition) return <div className={styles.track} data-unknown aria-hidden />;

  const behind = (records: number): CSSProperties =>
    ({ '--behind': Math.min(1, records / fullLengthRecords) }) as CSSProperties;
  const urgentCount = partition.urgentWaiting.reduce((sum, { count }) => sum + count, 0);
  // Lag also counts urgent mail that is sent but not yet committed, which is no bulk.
  const hasBulk = carriesBulk && partition.lag - urgentCount > fullLengthRecords / 500;

  return (
    <div className={styles.track} aria-hidden>
      <div className={styles.bulk} style={behind(hasBulk ? partition.lag : 0)} />
      {range(Math.max(0, partition.urgentWritten - ARRIVALS_DRAWN), partition.urgentWritten).map(
        (arrival) => (
          <div key={arrival} className={styles.arrival} style={behind(partition.lag)} />
        ),
      )}
      {partition.urgentWaiting.map(({ recordsAhead }, index) => (
        <div key={index} className={styles.waiting} style={behind(recordsAhead)} />
      ))}
      {followedAhead !== null && <div className={styles.followed} style={behind(followedAhead)} />}
    </div>
  );
}
