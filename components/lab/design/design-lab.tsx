import { useMemo, type ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import type { Demand } from '@/lib/planner/demand';
import { planFor } from '@/lib/planner/plan';
import { trialOf, type Trial } from '@/lib/lab/design/trial';
import { summaryOf, verdictOn } from '@/lib/lab/design/verdict';
import { oneTopic } from '@/lib/lab/designs/one-topic';
import { twoLanes } from '@/lib/lab/designs/two-lanes';
import { formatDuration, formatSpan, UNKNOWN } from '@/lib/lab/format';
import type { DesignResult } from '@/lib/lab/race/state';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { Loaded } from '../../site/loaded';
import { CopyButton } from '../panel/copy-button';
import { LabPanel } from '../panel/lab-panel';
import { TROUBLED_PROVIDER } from '../panel/small-print';
import type { Score } from '../race/design-row';
import { RaceTrack } from '../race/race-track';
import { disturbanceOf, shownDesigns } from '../race/shown-design';
import { useRun } from '../run/use-run';
import { DesignForm } from './design-form';
import styles from './design.module.css';
import { Exports } from './exports';
import { useNaming } from './name-field';
import { NoPlan, Reasons, Recommendation, Verdict } from './recommendation';
import { TrialSetup } from './trial-setup';
import { useDemand } from './use-demand';
import { useObstacle } from './use-obstacle';

const ANY_SERVICE = { topic: 'email', clientPriorities: {}, workerCounts: { urgent: 1, bulk: 1 } };
const UNDER_WAY = 'The run is under way. The first row is the recommended design.';

const loadRaceTable = (): Promise<typeof import('../race/race-table')> =>
  import('../race/race-table');
const loadOffsetsTable = (): Promise<typeof import('../panel/offsets-table')> =>
  import('../panel/offsets-table');

function scoreAgainst(trial: Trial, isFinished: boolean, result: DesignResult | undefined): Score {
  const [label, note] = ['Urgent wait, p99', `target ${formatSpan(trial.targetMs)}`];
  if (!result?.urgentWait) return { label, value: UNKNOWN, note };
  const value = formatDuration(result.urgentWait.p99Ms);
  if (!isFinished && result.urgent.isStarved)
    return { label, value, note: 'starved, and rising', isBad: true };
  if (!isFinished || result.disturbance) return { label, value, note };
  const { outcome, targetMs } = verdictOn(result, trial);
  if (outcome === 'Cannot tell') return { label, value, note: 'cannot tell' };
  const isBad = outcome === 'Missed';
  return { label, value, note: `${isBad ? 'misses' : 'meets'} ${formatSpan(targetMs)}`, isBad };
}

export function DesignLab({ spec }: { spec: LabSpec<ScenarioOf<'design'>> }): ReactNode {
  const run = useRun(spec);
  const { state } = run;
  const editor = useDemand(spec, run);
  const { settings, draft, isLocked } = editor;
  const { areAllRead } = draft;
  const naming = useNaming(spec.id, settings);
  const plan = useMemo(() => (areAllRead ? planFor(settings) : null), [settings, areAllRead]);
  const trial = useMemo(() => plan && trialOf(settings, plan), [settings, plan]);
  const unplanned = areAllRead && !plan ? settings : null;
  const obstacle = useObstacle(unplanned);
  const [narration, ...explanations] =
    trial && state?.isFinished ? summaryOf(state.results, trial) : [UNDER_WAY];

  const designs = shownDesigns(trial?.race.designs ?? [], state, ({ id }) =>
    (id === 'two-lanes' ? twoLanes : oneTopic)(ANY_SERVICE),
  );

  function adopt(nearest: Demand): void {
    editor.replace({ ...settings, ...nearest });
    document.getElementById(`${spec.id}-advice`)?.focus({ preventScroll: true });
  }

  return (
    <>
      <section aria-labelledby={`${spec.id}-demand`} className={`wide ${styles.tool}`}>
        <header>
          <h3 id={`${spec.id}-demand`}>Your demand</h3>
          <CopyButton label="Copy link" getText={editor.getLink} />
        </header>
        {editor.linkError && (
          <p role="alert" className={styles.notice}>{`${editor.linkError} This is the example.`}</p>
        )}
        <DesignForm
          editor={editor}
          naming={naming}
          blamed={obstacle === 'failed' ? undefined : obstacle?.field}
        />
        <div id={`${spec.id}-advice`} tabIndex={-1} className={styles.advice}>
          {!areAllRead && (
            <Verdict headline="No design yet">Correct the marked field first.</Verdict>
          )}
          {unplanned && <NoPlan demand={unplanned} obstacle={obstacle} onAdopt={adopt} />}
          {plan && (
            <Recommendation
              plan={plan}
              isDeadlineSetAside={editor.isDeadlineSetAside}
              onAdopt={adopt}
            />
          )}
        </div>
        {plan && <Reasons plan={plan} names={naming.names} />}
      </section>
      <LabPanel
        spec={spec}
        run={run}
        disturbance={disturbanceOf(state)}
        invitation={
          trial ? `Start lab runs this design for ${formatSpan(trial.race.durationMs)}.` : ''
        }
        narration={state ? narration : ''}
        obstacle={trial ? null : 'There is no design to run yet.'}
        settings={<TrialSetup editor={editor} trial={trial} />}
        picture={
          trial && (
            <RaceTrack
              {...{ race: trial.race, designs, state }}
              scoreUrgent={(result) => scoreAgainst(trial, state?.isFinished ?? false, result)}
              conclusion={explanations.join(' ')}
            />
          )
        }
        charts={
          trial && (
            <Loaded load={loadRaceTable}>
              {({ RaceTable }) => <RaceTable race={trial.race} designs={designs} />}
            </Loaded>
          )
        }
        details={
          <Loaded load={loadOffsetsTable}>
            {({ OffsetsTable }) => <OffsetsTable subscriptions={state?.queues.flat() ?? []} />}
          </Loaded>
        }
        smallPrint={TROUBLED_PROVIDER}
      />
      <section aria-labelledby={`${spec.id}-note`} className={`wide ${styles.tool}`}>
        <header>
          <h3 id={`${spec.id}-note`}>Take it with you</h3>
        </header>
        <Exports settings={settings} plan={plan} state={isLocked ? null : state} naming={naming} />
      </section>
    </>
  );
}
