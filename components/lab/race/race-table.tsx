import type { ReactNode } from 'react';
import { formatCount, formatDuration, formatWaiting } from '@/lib/lab/format';
import type { Heat } from '@/lib/lab/race/heat';
import type { RaceState } from '@/lib/lab/race/state';
import { DataTable } from '../panel/data-table';
import { shownEntrants } from './shown-entrant';

export function RaceTable({ heat, state }: { heat: Heat; state: RaceState | null }): ReactNode {
  return (
    <DataTable
      caption="The race in figures"
      columns={[
        'Design',
        'Urgent p50',
        'Urgent p99',
        'Oldest urgent',
        'Oldest bulk',
        ...(heat.testsOrder ? ['Overtook its own kind', 'Overtook the other'] : []),
      ]}
      rows={shownEntrants(heat, state).map(({ id, design, result }) => ({
        key: id,
        heading: design.title,
        cells: [
          formatDuration(result?.urgentWait?.p50Ms),
          formatDuration(result?.urgentWait?.p99Ms),
          formatWaiting(result?.urgent.oldestWaitingMs),
          formatWaiting(result?.bulk.oldestWaitingMs),
          ...(heat.testsOrder
            ? [result?.overtook.ownKind, result?.overtook.otherKind].map(formatCount)
            : []),
        ],
      }))}
    />
  );
}
