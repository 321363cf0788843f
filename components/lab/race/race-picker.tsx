import type { ReactNode } from 'react';
import type { DesignId } from '@/lib/lab/designs';
import {
  MAX_DESIGNS,
  RACE_DESIGN_IDS,
  RACE_WORKERS,
  racingDesign,
  TRAFFIC_SHAPE_IDS,
  TRAFFIC_SHAPES,
  type RaceSettings,
} from '@/lib/lab/race/plan';
import { useIsHydrated } from '../../site/use-is-hydrated';
import styles from './race.module.css';

interface Props {
  labId: string;
  isLocked: boolean;
  settings: RaceSettings;
  onChange: (settings: RaceSettings) => void;
}

export function RacePicker({ labId, isLocked, settings, onChange }: Props): ReactNode {
  const isHydrated = useIsHydrated();
  const { designs } = settings;
  const toggled = (id: DesignId): DesignId[] =>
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
              disabled={toggled(id).length > MAX_DESIGNS}
              onChange={() => onChange({ ...settings, designs: toggled(id) })}
            />
            {racingDesign({ id, workers: RACE_WORKERS }).title}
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
