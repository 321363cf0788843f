import type { ReactNode } from 'react';
import { formatCount } from '@/lib/lab/format';
import { allBulkOf } from '@/lib/lab/lanes/state';
import { DataTable } from '../panel/data-table';
import type { DesignWithState } from './lanes-row';

export function LanesDetails({ designs }: { designs: DesignWithState[] }): ReactNode {
  return (
    <DataTable
      caption="What became of each message"
      columns={[
        'Design',
        'Urgent written',
        'Urgent sent',
        'Bulk written',
        'Bulk sent',
        'Bulk discarded',
        'Handled twice',
        'Failed',
      ]}
      rows={designs.map(({ design, state }) => ({
        heading: design.title,
        cells: [
          state?.urgent.written,
          state?.urgent.sent,
          state && allBulkOf(state).written,
          state && allBulkOf(state).sent,
          state && allBulkOf(state).discarded,
          state?.duplicates,
          state?.failures,
        ].map(formatCount),
      }))}
    />
  );
}
