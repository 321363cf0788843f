import type { ReactNode } from 'react';
import { max, range } from 'd3-array';
import { formatDuration, formatSpan } from '@/lib/lab/format';
import type { RacePlan } from '@/lib/lab/race/plan';
import type { DesignResult, RaceState } from '@/lib/lab/race/state';
import { Bulk, Urgent } from '../../lesson/kinds';
import { DesignRow, type Score } from './design-row';
import styles from './race.module.css';
import type { ShownDesign } from './shown-design';

/** The curves share a scale that starts here and doubles, so that it seldom changes. */
const LEAST_TOP_MS = 1_000;
const TICK_MS = 3_000;

interface Props {
  race: RacePlan;
  designs: ShownDesign[];
  state: RaceState | null;
  scoreUrgent: (result: DesignResult | undefined) => Score;
  /** What there is to say at the finish. */
  conclusion: string;
}

export function RaceTrack({ race, designs, state, scoreUrgent, conclusion }: Props): ReactNode {
  const { durationMs } = race;
  const longestMs = max(state?.results ?? [], ({ urgentWaitsMs }) => max(urgentWaitsMs)) ?? 0;
  const topMs = LEAST_TOP_MS * 2 ** Math.max(0, Math.ceil(Math.log2(longestMs / LEAST_TOP_MS)));
  const isPooled = designs.some(({ workers }) => workers.urgent.pool);
  return (
    <>
      <div className={styles.legend}>
        <p>
          {`A row per ${isPooled ? 'consumer' : 'worker'}: `}
          <Urgent>urgent</Urgent> <Bulk>bulk</Bulk> <i /> idle {!isPooled && <b>a fetch</b>}
        </p>
        <p>{`Above the rows: the oldest reset’s wait, up to ${formatSpan(topMs)}`}</p>
      </div>
      {designs.map((shown) => (
        <DesignRow
          key={shown.id}
          shown={shown}
          urgentScore={scoreUrgent(shown.result)}
          showsOrder={race.testsOrder}
          topMs={topMs}
          isRoomy={designs.length <= 3}
        />
      ))}
      <div className={styles.axis}>
        <p aria-hidden>
          {range(0, durationMs - TICK_MS / 2, TICK_MS).map((ms) => (
            <span
              key={ms}
              style={{ left: `${(100 * ms) / durationMs}%` }}
            >{`${ms / 1_000} s`}</span>
          ))}
        </p>
        <p>
          {state
            ? `${formatDuration(state.raceMs)} of ${formatSpan(durationMs)}`
            : `A race of ${formatSpan(durationMs)}`}
        </p>
      </div>
      <p aria-live="polite" className={styles.conclusion}>
        {conclusion}
      </p>
    </>
  );
}
