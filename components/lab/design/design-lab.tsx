import { useMemo, type ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import type { Demand } from '@/lib/lab/design/demand';
import { EXAMPLE_NAMES, tidyNames } from '@/lib/lab/design/names';
import { obstacleTo } from '@/lib/lab/design/nearest';
import { planFor } from '@/lib/lab/design/plan';
import { meetsTarget, trialOf, type Trial } from '@/lib/lab/design/trial';
import { formatDuration, formatSpan, plural, UNKNOWN } from '@/lib/lab/format';
import type { DesignResult, RaceState } from '@/lib/lab/race/state';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { useDraft } from '../../site/drafts';
import { useIsHydrated } from '../../site/use-is-hydrated';
import { ActionButton } from '../panel/action-button';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { useQuantityDraft } from '../panel/quantity-fields';
import { PACED_PROVIDER } from '../panel/small-print';
import type { Score } from '../race/design-row';
import { RaceTable } from '../race/race-table';
import { RaceTrack } from '../race/race-track';
import { disturbanceOf } from '../race/shown-design';
import { useHealth } from '../run/health';
import { useRun } from '../run/use-run';
import { DesignForm, RULES } from './design-form';
import styles from './design.module.css';
import { NoteExport } from './note-export';
import { Impossible, Recommendation, Verdict } from './recommendation';

function scoreAgainst(trial: Trial, isFinished: boolean, result: DesignResult | undefined): Score {
  const [label, target] = ['Urgent wait, p99', formatSpan(trial.targetMs)];
  if (!result?.urgentWait) return { label, value: UNKNOWN, note: `target ${target}` };
  const value = formatDuration(result.urgentWait.p99Ms);
  if (result.urgent.isStarved) return { label, value, note: 'starved, and rising', isBad: true };
  if (!isFinished || result.disturbance) return { label, value, note: `target ${target}` };
  const isMet = meetsTarget(result, trial);
  return { label, value, note: `${isMet ? 'meets' : 'misses'} ${target}`, isBad: !isMet };
}

function narrate({ isFinished, results: [result] }: RaceState, trial: Trial): string {
  if (!isFinished || !result)
    return 'The run is under way. The first row is the recommended design.';
  if (result.disturbance) return 'The run was disturbed, so it gives no verdict on the design.';
  const verdict = meetsTarget(result, trial) ? 'met' : 'missed';
  return `The recommended design ${verdict} its target, over ${plural(result.urgent.created, 'urgent mail')}.`;
}

export function DesignLab({ spec }: { spec: LabSpec<ScenarioOf<'design'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state } = run;
  const demand = run.scenario.settings;
  const isRecorded = run.status === 'recorded';
  const draft = useQuantityDraft(spec.id, RULES, isRecorded);
  const { areAllRead } = draft;
  const [names, setNames] = useDraft(`${spec.id}.names`, EXAMPLE_NAMES);
  const canRun = useHealth((health) => health?.kafka !== 'unavailable' && health?.kafka !== 'off');
  const isHydrated = useIsHydrated();
  const plan = useMemo(() => (areAllRead ? planFor(demand) : null), [demand, areAllRead]);
  const trial = useMemo(() => plan && trialOf(demand, plan), [demand, plan]);
  const isImpossible = areAllRead && !plan;

  function choose(settings: Demand): void {
    session.choose({ lab: 'design', settings });
  }

  function adopt(nearest: Demand): void {
    choose(nearest);
    draft.setTexts({});
    document.getElementById(`${spec.id}-advice`)?.focus({ preventScroll: true });
  }

  function runIt(): void {
    run.playback.close();
    // A run that is under way is of this demand already, so it is only brought into view.
    if (session.store.getState().frame?.state?.isFinished) session.stop();
    void session.start();
    document.getElementById(spec.id)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <>
      <section aria-labelledby={`${spec.id}-demand`} className={`wide ${styles.tool}`}>
        <h3 id={`${spec.id}-demand`}>Your demand</h3>
        <DesignForm
          isLocked={isRecorded}
          demand={demand}
          blamed={isImpossible ? obstacleTo(demand).field : undefined}
          draft={draft}
          onChange={choose}
        />
        <div id={`${spec.id}-advice`} tabIndex={-1} className={styles.advice}>
          {!areAllRead && (
            <Verdict headline="No design yet">Correct the marked field first.</Verdict>
          )}
          {isImpossible && <Impossible demand={demand} onAdopt={adopt} />}
          {plan && <Recommendation demand={demand} plan={plan} names={tidyNames(names)} />}
        </div>
        {trial && (
          <div className={styles.save}>
            <ActionButton isUnavailable={!canRun || !isHydrated} onPress={runIt}>
              Run it
            </ActionButton>
            <p>
              {trial.race.designs.length > 1
                ? 'On Kafka, beside one topic of the same capacity. '
                : 'On Kafka. This design is its own baseline. '}
              {trial.scalings.length > 0
                ? `The run is scaled. ${trial.scalings.join(' ')}`
                : 'It runs at full size.'}
            </p>
          </div>
        )}
      </section>
      <LabPanel
        spec={spec}
        run={run}
        disturbance={disturbanceOf(state)}
        narration={state && trial ? narrate(state, trial) : ''}
        obstacle={trial ? null : 'There is no design to run yet.'}
        picture={
          trial && (
            <RaceTrack
              race={trial.race}
              state={state}
              scoreUrgent={(result) => scoreAgainst(trial, state?.isFinished ?? false, result)}
            />
          )
        }
        charts={trial && <RaceTable race={trial.race} state={state} />}
        details={<OffsetsTable subscriptions={state?.queues.flat() ?? []} />}
        smallPrint={PACED_PROVIDER}
      />
      <section aria-labelledby={`${spec.id}-note`} className={`wide ${styles.tool}`}>
        <h3 id={`${spec.id}-note`}>Take it with you</h3>
        <NoteExport
          demand={demand}
          plan={plan}
          state={isRecorded ? null : state}
          names={names}
          onRename={setNames}
        />
      </section>
    </>
  );
}
