import type { ReactNode } from 'react';
import { RACE_DESIGN_IDS, RACE_DESIGNS, type RaceDesignId } from '@/lib/lab/race/designs';
import {
  MAX_ENTRANTS,
  TRAFFIC_SHAPE_IDS,
  TRAFFIC_SHAPES,
  type RaceSettings,
} from '@/lib/lab/race/heat';
import { useIsHydrated } from '../../site/use-is-hydrated';
import styles from './race.module.css';

const ANY_BRIEF = { topic: '', workerCounts: { urgent: 1, bulk: 1 } };

interface Props {
  labId: string;
  isLocked: boolean;
  settings: RaceSettings;
  onChange: (settings: RaceSettings) => void;
}

export function RacePicker({ labId, isLocked, settings, onChange }: Props): ReactNode {
  const isHydrated = useIsHydrated();
  const { designs } = settings;
  const toggled = (id: RaceDesignId): RaceDesignId[] =>
    designs.includes(id) ? designs.filter((other) => other !== id) : [...designs, id];
  return (
    <div className={styles.picker}>
      <fieldset disabled={isLocked || !isHydrated}>
        <legend>Designs, up to four</legend>
        {RACE_DESIGN_IDS.map((id) => (
          <label key={id}>
            <input
              type="checkbox"
              checked={designs.includes(id)}
              disabled={toggled(id).length > MAX_ENTRANTS}
              onChange={() => onChange({ ...settings, designs: toggled(id) })}
            />
            {RACE_DESIGNS[id](ANY_BRIEF).title}
          </label>
        ))}
      </fieldset>
      <fieldset disabled={isLocked || !isHydrated}>
        <legend>Traffic</legend>
        {TRAFFIC_SHAPE_IDS.map((traffic) => (
          <label key={traffic}>
            <input
              type="radio"
              name={`${labId}-traffic`}
              checked={traffic === settings.traffic}
              onChange={() => onChange({ ...settings, traffic })}
            />
            {TRAFFIC_SHAPES[traffic].title}
          </label>
        ))}
      </fieldset>
    </div>
  );
}
