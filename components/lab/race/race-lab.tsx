import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { formatCount } from '@/lib/lab/format';
import { heatOf, TRAFFIC_SHAPES, type RaceSettings } from '@/lib/lab/race/heat';
import { toQuery } from '@/lib/lab/race/link';
import type { RaceState } from '@/lib/lab/race/state';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { CopyButton } from '../panel/copy-button';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { PACED_PROVIDER } from '../panel/small-print';
import { useRun } from '../run/use-run';
import { longestWaitScore } from './entrant-row';
import { RacePicker } from './race-picker';
import { RaceTable } from './race-table';
import { RaceTrack } from './race-track';
import { useRaceLink } from './use-race-link';

function describe({ traffic }: RaceSettings): string {
  const { backlog, urgentPerSecond } = TRAFFIC_SHAPES[traffic];
  const bulk = backlog > 0 ? `${formatCount(backlog)} newsletters` : 'no newsletters';
  return `Each design has four workers, who can send 100 a second in all. It gets ${bulk} and ${urgentPerSecond} resets a second.`;
}

export function RaceLab({ spec }: { spec: LabSpec<ScenarioOf<'race'>> }): ReactNode {
  const run = useRun<ScenarioOf<'race'>, RaceState, never>(spec);
  const { session, state } = run;
  const { settings } = run.scenario;
  const heat = heatOf(settings);
  const link = useRaceLink(spec.id, spec.adjustable ? spec.scenario.settings : null, (linked) => {
    // After a reload the link matches the run that is being picked up again.
    const current = session.store.getState().scenario.settings;
    if (toQuery(linked) !== toQuery(current)) session.choose({ lab: 'race', settings: linked });
  });

  return (
    <LabPanel
      spec={spec}
      run={run}
      invitation={link.error ? `${link.error} These are the usual settings.` : describe(settings)}
      narration={
        state?.isFinished
          ? 'The race is over, and these are its results. Mail that still waited counts with its age.'
          : describe(settings)
      }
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
      picture={<RaceTrack heat={heat} state={state} scoreUrgent={longestWaitScore} />}
      charts={<RaceTable heat={heat} state={state} />}
      details={<OffsetsTable subscriptions={state?.queues.flat() ?? []} />}
      smallPrint={PACED_PROVIDER}
    />
  );
}
