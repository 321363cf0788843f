import type { ReactNode } from 'react';
import { formatCount, UNKNOWN } from '@/lib/lab/format';
import type { GroupOffsets, PartitionOffsets } from '@/lib/lab/offsets';
import { DataTable } from './data-table';
import styles from './panel.module.css';

function cellsOf(offsets: PartitionOffsets | null): string[] {
  if (!offsets) return [UNKNOWN, UNKNOWN, UNKNOWN];
  const { endOffset, committedOffset, lag } = offsets;
  const committed = committedOffset === null ? 'none yet' : formatCount(committedOffset);
  return [formatCount(endOffset), committed, formatCount(lag)];
}

export function OffsetsTable({ subscriptions }: { subscriptions: GroupOffsets[] }): ReactNode {
  const rows = subscriptions.flatMap(({ topic, groupId, partitions }) =>
    (partitions ?? [null]).map((offsets, index) => ({
      heading: (
        <>
          {index === 0 && (
            <span className={styles.names}>
              <span>topic {topic}</span> <span>group {groupId}</span>{' '}
            </span>
          )}
          partition {formatCount(offsets?.partition)}
        </>
      ),
      cells: cellsOf(offsets),
    })),
  );
  return (
    <div className={styles.offsets}>
      <DataTable
        caption="Offsets on the broker"
        columns={['Topic, group and partition', 'End offset', 'Committed', 'Lag']}
        rows={rows}
      />
    </div>
  );
}
