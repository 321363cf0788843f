import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import type { Probe, Stage } from '@/lib/lab/faults/state';
import { formatDuration, formatRate, UNKNOWN } from '@/lib/lab/format';
import { KINDS } from '@/lib/lab/kind';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { Figure } from '../panel/figure';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { PACED_PROVIDER } from '../panel/small-print';
import { Switch } from '../panel/switch';
import { UnfairMark } from '../panel/fairness';
import { isActive } from '../run/run-session';
import { useRun } from '../run/use-run';
import styles from './faults.module.css';
import { LaneRow } from './lane-row';
import { narrate } from './narration';
import { ProbeStrip } from './probe-strip';
import { SharedPart } from './shared-part';
import { STORIES } from './stories';

/** A shorter wait is a stub on the strip, so its own mark is notice enough. */
const STANDS_OUT_MS = 200;

/** A reset that has waited longer than the last one took is the news, though it is not yet sent. */
function ResetFigure({ probes }: { probes: Probe[] }): ReactNode {
  const sent = probes.findLast(({ isSent }) => isSent);
  const waiting = probes.find(({ isSent }) => !isSent);
  const shown = waiting && waiting.waitMs > Math.max(100, sent?.waitMs ?? 0) ? waiting : sent;
  const note = shown && (shown.isSent ? 'until it was sent' : 'and still waiting');
  return (
    <Figure
      label="Latest reset"
      value={formatDuration(shown?.waitMs)}
      note={shown?.disturbance ? <UnfairMark /> : (note ?? '')}
    />
  );
}

function BookingFigure({ probes }: { probes: Probe[] }): ReactNode {
  const isRight = probes.findLast((probe) => 'isRight' in probe)?.isRight;
  const label = 'Latest booking';
  if (isRight === undefined) return <Figure label={label} value={UNKNOWN} note="" />;
  return (
    <Figure
      label={label}
      value={isRight ? 'cancelled' : 'booked'}
      note={isRight ? 'as it should be' : 'which is wrong'}
    />
  );
}

export function FaultsLab({ spec }: { spec: LabSpec<ScenarioOf<'faults'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state } = run;
  const { fault } = run.scenario.settings;
  const story = STORIES[fault];
  const isBooking = fault === 'key-in-both';
  const probes = state?.probes ?? [];
  const stage =
    run.pendingActions.at(-1)?.stage ?? (isActive(run.status) && state ? state.stage : 'healthy');
  const goTo = (stage: Stage): void => session.act({ type: 'stage', stage });

  return (
    <LabPanel
      spec={spec}
      run={run}
      disturbance={
        probes.findLast((probe) => probe.disturbance && probe.waitMs > STANDS_OUT_MS)?.disturbance
      }
      narration={state && run.frame ? narrate(state, fault, run.frame) : ''}
      controls={
        <>
          <Switch isOn={stage !== 'healthy'} onChange={(on) => goTo(on ? 'broken' : 'healthy')}>
            {story.fault}
          </Switch>
          <Switch
            isOn={stage === 'fixed'}
            isUnavailable={stage === 'healthy'}
            onChange={(on) => goTo(on ? 'fixed' : 'broken')}
          >
            {`Fix: ${story.fix.toLowerCase()}`}
          </Switch>
        </>
      }
      picture={
        <div className={styles.picture}>
          <div className={styles.lanes}>
            {KINDS.map((kind) => (
              <LaneRow key={kind} kind={kind} state={state} />
            ))}
          </div>
          <SharedPart fault={fault} state={state} />
          <ProbeStrip probes={probes} isBooking={isBooking} />
          <div className={styles.figures}>
            {isBooking ? <BookingFigure probes={probes} /> : <ResetFigure probes={probes} />}
            <Figure label="Bulk sent" value={formatRate(state?.bulkSentPerSecond)} />
          </div>
        </div>
      }
      details={<OffsetsTable subscriptions={state ? Object.values(state.lanes) : []} />}
      smallPrint={`${PACED_PROVIDER} ${story.standIn ?? ''}`}
    />
  );
}
