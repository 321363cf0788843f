import type { ReactNode } from 'react';
import { formatDuration, formatSpan } from '@/lib/lab/format';
import type { RacePlan } from '@/lib/lab/race/plan';
import type { DesignResult, RaceState } from '@/lib/lab/race/state';
import { Bulk, Urgent } from '../../lesson/kinds';
import { DesignRow, type Score } from './design-row';
import styles from './race.module.css';
import { shownDesigns } from './shown-design';

interface Props {
  race: RacePlan;
  state: RaceState | null;
  scoreUrgent: (result: DesignResult | undefined) => Score;
}

export function RaceTrack({ race, state, scoreUrgent }: Props): ReactNode {
  const duration = formatSpan(race.durationMs);
  return (
    <>
      <div className={styles.legend}>
        <p>
          {`A row per ${race.designs[0]?.workers.urgent.pool ? 'consumer' : 'worker'}: `}
          <Urgent>urgent</Urgent> <Bulk>bulk</Bulk> <i /> idle
        </p>
        <p>{state ? `${formatDuration(state.raceMs)} of ${duration}` : `A race of ${duration}`}</p>
      </div>
      {shownDesigns(race, state).map((shown) => (
        <DesignRow
          key={shown.id}
          shown={shown}
          urgentScore={scoreUrgent(shown.result)}
          showsOrder={race.testsOrder}
        />
      ))}
    </>
  );
}
