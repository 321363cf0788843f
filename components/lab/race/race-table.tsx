import type { ReactNode } from 'react';
import { formatCount, formatDuration, formatWaiting } from '@/lib/lab/format';
import type { RacePlan } from '@/lib/lab/race/plan';
import { DataTable } from '../panel/data-table';
import { UnfairMark } from '../panel/fairness';
import type { RacedDesign } from './race-row';

export function RaceTable({
  race,
  designs,
}: {
  race: RacePlan;
  designs: RacedDesign[];
}): ReactNode {
  return (
    <DataTable
      caption="The race in figures"
      columns={[
        'Design',
        'Urgent p50',
        'Urgent p99',
        'Oldest urgent',
        'Oldest bulk',
        ...(race.testsOrder ? ['Overtook its own kind', 'Overtook the other'] : []),
      ]}
      rows={designs.map(({ title, result }) => ({
        heading: (
          <>
            {title} {result?.disturbance && <UnfairMark />}
          </>
        ),
        cells: [
          formatDuration(result?.urgentWait?.p50Ms),
          formatDuration(result?.urgentWait?.p99Ms),
          formatWaiting(result?.urgent.oldestWaitingMs),
          formatWaiting(result?.bulk.oldestWaitingMs),
          ...(race.testsOrder
            ? [result?.overtook.ownKind, result?.overtook.otherKind].map(formatCount)
            : []),
        ],
      }))}
    />
  );
}
