import type { ReactNode } from 'react';
import { formatDuration, formatSpan } from '@/lib/lab/format';
import type { Heat } from '@/lib/lab/race/heat';
import type { EntrantResult, RaceState } from '@/lib/lab/race/state';
import { Bulk, Urgent } from '../../lesson/kinds';
import { EntrantRow, type Score } from './entrant-row';
import styles from './race.module.css';
import { shownEntrants } from './shown-entrant';

interface Props {
  heat: Heat;
  state: RaceState | null;
  scoreUrgent: (result: EntrantResult | undefined) => Score;
}

export function RaceTrack({ heat, state, scoreUrgent }: Props): ReactNode {
  const duration = formatSpan(heat.durationMs);
  return (
    <>
      <div className={styles.legend}>
        <p>
          A row per worker: <Urgent>urgent</Urgent> <Bulk>bulk</Bulk> <i /> idle
        </p>
        <p>{state ? `${formatDuration(state.raceMs)} of ${duration}` : `A race of ${duration}`}</p>
      </div>
      {shownEntrants(heat, state).map((entrant) => (
        <EntrantRow
          key={entrant.id}
          entrant={entrant}
          urgentScore={scoreUrgent(entrant.result)}
          showsOrder={heat.testsOrder}
        />
      ))}
    </>
  );
}
