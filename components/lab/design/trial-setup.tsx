import type { ReactNode } from 'react';
import type { Trial } from '@/lib/lab/design/trial';
import { TROUBLE_DESCRIPTIONS, TROUBLE_LABELS, TROUBLES } from '@/lib/planner/troubles';
import { useIsHydrated } from '../../site/use-is-hydrated';
import raceStyles from '../race/race.module.css';
import styles from './design.module.css';
import type { DemandEditor } from './use-demand';

function describe({ race, scalings }: Trial): string {
  return [
    race.designs.length > 1
      ? 'It runs beside one topic of the same capacity.'
      : 'This design is its own baseline.',
    scalings.length > 0 ? 'The run is scaled.' : 'It runs at full size.',
    ...scalings,
    ...(race.troubles?.chosen ?? []).map((trouble) => TROUBLE_DESCRIPTIONS[trouble]),
  ].join(' ');
}

export function TrialSetup({
  editor,
  trial,
}: {
  editor: DemandEditor;
  trial: Trial | null;
}): ReactNode {
  const { settings, isLocked, change } = editor;
  const isHydrated = useIsHydrated();
  return (
    <div className={raceStyles.picker}>
      <fieldset disabled={isLocked || !isHydrated}>
        <legend>Add trouble</legend>
        {TROUBLES.map((trouble) => (
          <label key={trouble}>
            <input
              type="checkbox"
              checked={settings.troubles.includes(trouble)}
              onChange={({ target }) => {
                const troubles = TROUBLES.filter((each) =>
                  each === trouble ? target.checked : settings.troubles.includes(each),
                );
                change({ ...settings, troubles });
              }}
            />
            {TROUBLE_LABELS[trouble]}
          </label>
        ))}
      </fieldset>
      {trial && <p className={styles.aside}>{describe(trial)}</p>}
    </div>
  );
}
