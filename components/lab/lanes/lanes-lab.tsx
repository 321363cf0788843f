import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { overloadedLane, plannedDesign } from '@/lib/lab/lanes/plan';
import { isBacklogOn } from '@/lib/lab/lanes/state';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { Urgent } from '../../lesson/kinds';
import { LabPanel } from '../panel/lab-panel';
import { pacedProvider } from '../panel/small-print';
import { Switch } from '../panel/switch';
import { isActive } from '../run/run-session';
import { switchPosition } from '../run/switch-position';
import { useRun } from '../run/use-run';
import { disturbanceOf } from './headline';
import { DesignRow } from './design-row';
import { LanesCharts } from './lanes-charts';
import { LanesDetails } from './lanes-details';
import { LanesSettingsForm } from './lanes-settings-form';
import { narrate } from './narration';
import type { ShownDesign } from './shown-design';

/** With no backlog, a lane's own queue would be too short to see on a backlog's scale. */
const OVERLOAD_SCALE_RECORDS = 500;

export function LanesLab({ spec }: { spec: LabSpec<ScenarioOf<'lanes'>> }): ReactNode {
  const run = useRun(spec);
  const { session, scenario, state } = run;
  const { settings } = scenario;
  const designs: ShownDesign[] = settings.designs.map((id, index) => ({
    id,
    design: plannedDesign(id, settings),
    state: state?.designs[index] ?? null,
  }));
  const partitionLags = (state?.designs ?? []).flatMap(({ lanes }) =>
    lanes.flatMap(({ partitions }) => partitions?.map(({ lag }) => lag) ?? []),
  );
  const scaleRecords =
    !state?.backlog && overloadedLane(settings) ? OVERLOAD_SCALE_RECORDS : settings.backlog;
  // A little over the backlog, to leave room for the urgent mail that gathers behind it.
  const fullLengthRecords = Math.max(scaleRecords, ...partitionLags) * 1.04;

  // At rest the lab is its picture, Start lab and the backlog. The other buttons come with a run.
  const isFolded = !state;
  const isPaused = switchPosition(run, 'pause', state?.isPaused);
  const openTasks = Object.keys(spec.tasks).filter((task) => !run.frame?.tasksDone.includes(task));

  return (
    <LabPanel
      spec={spec}
      run={run}
      disturbance={state?.designs.map(disturbanceOf).find(Boolean)}
      narration={state ? narrate(state, settings, openTasks) : ''}
      settings={
        spec.adjustable && (
          <LanesSettingsForm
            settings={settings}
            isLocked={isActive(run.status)}
            onChange={(change) =>
              session.choose({ ...scenario, settings: { ...settings, ...change } })
            }
          />
        )
      }
      controls={
        <>
          <Switch
            isOn={switchPosition(run, 'backlog', isBacklogOn(state?.backlog ?? null))}
            onChange={(on) => session.act({ type: 'backlog', on })}
          >
            Bulk backlog
          </Switch>
          <button
            type="button"
            className="button"
            data-hidden={isFolded}
            onClick={() => session.act({ type: 'send-urgent' })}
          >
            <span>
              <Urgent />
              {`Send ${settings.nouns.oneUrgent}`}
            </span>
          </button>
          <button
            type="button"
            className="button"
            data-hidden={isFolded}
            aria-pressed={isPaused}
            onClick={() => session.act({ type: 'pause', on: !isPaused })}
          >
            Pause workers
          </button>
        </>
      }
      picture={designs.map((shown) => (
        <DesignRow
          key={shown.id}
          shown={shown}
          settings={settings}
          fullLengthRecords={fullLengthRecords}
          isPaused={isPaused}
          isRecorded={run.status === 'recorded'}
          isAtRest={run.status === 'idle'}
        />
      ))}
      charts={
        <LanesCharts
          designs={designs}
          history={run.history}
          scaleRecords={scaleRecords}
          settings={settings}
        />
      }
      details={<LanesDetails designs={designs} />}
      smallPrint={pacedProvider(settings.nouns.provider)}
    />
  );
}
