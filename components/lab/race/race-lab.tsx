import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { racePlanOf, racingDesign } from '@/lib/lab/race/plan';
import { fromQuery, toQuery } from '@/lib/lab/race/link';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { CopyButton } from '../panel/copy-button';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { PACED_PROVIDER, TROUBLED_PROVIDER } from '../panel/small-print';
import { useRun } from '../run/use-run';
import { useSettingsLink } from '../run/use-settings-link';
import { longestWaitScore } from './design-row';
import { describe, narrate } from './narration';
import { outcomeOf } from './outcome';
import { RacePicker } from './race-picker';
import { RaceTable } from './race-table';
import { RaceTrack } from './race-track';
import { disturbanceOf, shownDesigns } from './shown-design';

export function RaceLab({ spec }: { spec: LabSpec<ScenarioOf<'race'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state } = run;
  const { settings } = run.scenario;
  const race = racePlanOf(settings);
  const link = useSettingsLink(spec.id, {
    fromQuery,
    toQuery,
    defaults: spec.adjustable ? spec.scenario.settings : null,
    current: () => session.store.getState().scenario.settings,
    onLinked: (linked) => session.choose({ lab: 'race', settings: linked }),
  });
  const designs = shownDesigns(race.designs, state, (plan) => racingDesign(plan));
  const entrants = designs.flatMap(({ title, result }) => (result ? { ...result, title } : []));
  const isGuessOpen = spec.guess !== undefined && !run.frame?.measurements[spec.guess.measurement];

  return (
    <LabPanel
      spec={spec}
      run={run}
      invitation={link.error ? `${link.error} These are the usual settings.` : describe(settings)}
      disturbance={disturbanceOf(state)}
      narration={narrate(state, settings, isGuessOpen)}
      obstacle={settings.designs.length === 0 ? 'Pick at least one design.' : null}
      settings={
        spec.adjustable && (
          <RacePicker
            labId={spec.id}
            isLocked={run.status === 'recorded'}
            settings={settings}
            onChange={(settings) => {
              link.show(settings);
              session.choose({ lab: 'race', settings });
            }}
          />
        )
      }
      tools={
        spec.adjustable && <CopyButton label="Copy link" getText={() => link.show(settings)} />
      }
      picture={
        <RaceTrack
          {...{ race, designs, state }}
          scoreUrgent={longestWaitScore}
          conclusion={state?.isFinished ? outcomeOf(entrants) : ''}
        />
      }
      charts={<RaceTable race={race} designs={designs} />}
      details={<OffsetsTable subscriptions={state?.queues.flat() ?? []} />}
      smallPrint={settings.traffic === 'hang' ? TROUBLED_PROVIDER : PACED_PROVIDER}
    />
  );
}
