import { max, sum } from 'd3-array';
import type { ReactNode } from 'react';
import { formatCount, formatDuration, formatRate, formatWaiting } from '@/lib/lab/format';
import type { Frame } from '@/lib/lab/frame';
import type { LanesSettings } from '@/lib/lab/lanes/definition';
import type { DesignState, LanesState, LaneState } from '@/lib/lab/lanes/state';
import { countAxis, waitAxis } from '../chart/axes';
import { TimeChart, type Series } from '../chart/time-chart';
import { DataTable } from '../panel/data-table';
import type { DesignWithState } from './lanes-row';

const COLUMNS = [
  'Lane',
  'Lag',
  'Oldest waiting',
  'Latency p50',
  'Latency p99',
  'Throughput',
  'Time to drain',
];

/** Counts mail that still waits, because a blocked lane finishes nothing and has no percentile. */
function longestUrgentWaitMs({ urgent }: DesignState): number | null {
  return max([urgent.oldestWaitingMs ?? undefined, urgent.recent?.maxMs], (ms) => ms) ?? null;
}

function totalLag({ lanes }: DesignState): number | null {
  return lanes.some(({ lag }) => lag === null) ? null : sum(lanes, ({ lag }) => lag);
}

function cellsOf(lane: LaneState | undefined): string[] {
  return [
    formatCount(lane?.lag),
    formatWaiting(lane?.oldestWaitingMs),
    formatDuration(lane?.latency?.p50Ms),
    formatDuration(lane?.latency?.p99Ms),
    formatRate(lane?.sentPerSecond),
    lane?.drainMs === 0 ? 'empty' : formatDuration(lane?.drainMs),
  ];
}

interface Props {
  designs: DesignWithState[];
  history: Frame<LanesState>[];
  /** The lag chart reaches at least this high. */
  scaleRecords: number;
  settings: LanesSettings;
}

export function LanesCharts({ designs, history, scaleRecords, settings }: Props): ReactNode {
  const seriesOf = (figure: (design: DesignState) => number | null): Series<LanesState>[] =>
    designs.map(({ design }, index) => ({
      name: design.title,
      valueIn: (state) => (state.designs[index] ? figure(state.designs[index]) : null),
    }));
  const allStates = history.flatMap(({ state }) => state?.designs ?? []);
  const largestLag = max(allStates, totalLag) ?? 0;

  return (
    <>
      <TimeChart
        title={`Longest wait of ${settings.nouns.oneUrgent} (log scale)`}
        colour="var(--urgent)"
        axis={waitAxis(max(allStates, longestUrgentWaitMs) ?? 1)}
        series={seriesOf(longestUrgentWaitMs)}
        history={history}
      />
      <TimeChart
        title="Lag, in records"
        axis={countAxis(Math.max(scaleRecords, largestLag))}
        series={seriesOf(totalLag)}
        history={history}
      />

      <DataTable
        caption="Figures for each lane"
        columns={COLUMNS}
        rows={designs.flatMap(({ design, state }) =>
          design.lanes.map(({ name }, index) => ({
            heading:
              design.lanes.length > 1 ? `${design.title}: ${name.toLowerCase()}` : design.title,
            cells: cellsOf(state?.lanes[index]),
          })),
        )}
      />
    </>
  );
}
