import type { ReactNode } from 'react';
import { formatCount } from '@/lib/lab/format';
import type { HashName } from '@/lib/workbench/hashes';
import type { Spread, SpreadChoices } from '@/lib/workbench/spread';
import { ActionButton } from '../lab/panel/action-button';
import { DataTable } from '../lab/panel/data-table';
import { KeyText } from './key-text';
import { CLIENT_NAMES, describeHash } from './settings';
import { partitionsIn } from './wording';
import styles from './workbench.module.css';

const hashes = Object.keys(CLIENT_NAMES) as HashName[];

interface Props {
  spread: Spread;
  spreadChoices: SpreadChoices;
  onlyMoved: boolean;
  onFilter: (onlyMoved: boolean) => void;
  onTurn: (page: number) => void;
}

export function KeyTable({ spread, spreadChoices, onlyMoved, onFilter, onTurn }: Props): ReactNode {
  const { page, newPartitions } = spreadChoices;
  const hasSeen = spread.rows.some(({ seenIn }) => seenIn.length > 0);
  return (
    <>
      <DataTable
        caption="The partition of each key"
        columns={[
          'Key',
          ...(hasSeen ? ['In your input'] : []),
          ...hashes.map(describeHash),
          `With ${formatCount(newPartitions)}`,
          'Records',
        ]}
        rows={spread.rows.map((row) => ({
          heading: <KeyText text={row.key} />,
          cells: [
            ...(hasSeen ? [partitionsIn(row.seenIn).replace(/^partitions? /, '')] : []),
            ...hashes.map((hash) => String(row[hash] ?? 'any')),
            row.movesTo === null ? 'stays' : `moves to ${row.movesTo}`,
            formatCount(row.count),
          ],
        }))}
      />
      <div className={`row ${styles.pager}`}>
        <label className="row">
          <input
            type="checkbox"
            checked={onlyMoved}
            onChange={({ target }) => onFilter(target.checked)}
          />
          Only those that move
        </label>
        {spread.pageCount > 1 && (
          <>
            <span>{`Page ${formatCount(page + 1)} of ${formatCount(spread.pageCount)}`}</span>
            <ActionButton isUnavailable={page === 0} onPress={() => onTurn(page - 1)}>
              Previous
            </ActionButton>
            <ActionButton
              isUnavailable={page + 1 >= spread.pageCount}
              onPress={() => onTurn(page + 1)}
            >
              Next
            </ActionButton>
          </>
        )}
      </div>
    </>
  );
}
