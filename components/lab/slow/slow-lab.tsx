import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { formatCount, plural } from '@/lib/lab/format';
import { totalLag } from '@/lib/lab/offsets';
import type { ScenarioOf } from '@/lib/lab/scenario';
import {
  REMEDIES,
  SHOWN_MS,
  SLOW_CALL_MS,
  type Remedy,
  type SlowService,
} from '@/lib/lab/slow/state';
import { ActionButton } from '../panel/action-button';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { TROUBLED_PROVIDER } from '../panel/small-print';
import { ComparedRow, harmFigure } from '../round/compared-row';
import { Key } from '../round/marks';
import styles from '../round/round.module.css';
import { TimeLines, type Bar } from '../round/time-lines';
import { useRun } from '../run/use-run';
import { narrate } from './narration';

const WORDS: Record<Remedy, { button: string; applied: string }> = {
  heartbeat: { button: 'Send heartbeats', applied: 'with heartbeats' },
  'longer-session': { button: 'Lengthen the session', applied: 'a 6 s session' },
  'second-worker': { button: 'Add a worker', applied: 'two workers' },
};

const PLAN: Bar[] = [{ row: 0, fromMs: 0, toMs: SLOW_CALL_MS, tone: 'plan' }];

function barsOf({ calls }: SlowService, atMs: number): Bar[] {
  return calls.map(({ worker, mail, fromMs, toMs }) => ({
    row: worker,
    fromMs,
    toMs: Math.min(atMs, toMs ?? atMs),
    ...(mail === 0 ? { tone: 'held', label: '0' } : { tone: 'good' }),
  }));
}

export function SlowLab({ spec }: { spec: LabSpec<ScenarioOf<'slow'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state } = run;
  const atMs = state?.atMs ?? 0;
  const refusal = state?.services.flatMap(({ refusals }) => refusals).at(-1);

  function rowOf(remedy: Remedy, index: number): ReactNode {
    const service = state?.services[index];
    const lag = totalLag(service?.offsets);
    return (
      <ComparedRow
        key={remedy}
        title={`Service ${index + 1}`}
        note={service?.isApplied ? WORDS[remedy].applied : 'a 2 s session'}
        control={
          <ActionButton
            isUnavailable={service?.isApplied}
            onPress={() => session.act({ type: 'try', remedy })}
          >
            {WORDS[remedy].button}
          </ActionButton>
        }
        figures={[
          {
            label: 'Slow mail sent',
            text: service ? `${service.slowSends}×` : formatCount(null),
            verdict: (service?.slowSends ?? 0) > 1 ? 'bad' : undefined,
          },
          { label: 'Others sent', text: formatCount(service?.othersSent) },
          lag === 0 ? harmFigure('Lag', lag, true) : { label: 'Lag', text: formatCount(lag) },
        ]}
      >
        <TimeLines
          description={
            service
              ? `The slow mail has gone out ${plural(service.slowSends, 'time')}, and ${service.othersSent} of the five behind it.`
              : 'A call of 3 s will come first.'
          }
          rows={remedy === 'second-worker' ? ['A', 'B'] : ['A']}
          rowPx={remedy === 'second-worker' ? 20 : 26}
          fromMs={Math.max(0, atMs - SHOWN_MS)}
          spanMs={SHOWN_MS}
          bars={service ? barsOf(service, atMs) : PLAN}
          pins={service?.refusals.map(({ worker, atMs }) => ({
            row: worker,
            atMs,
            shape: 'cross',
          }))}
        />
      </ComparedRow>
    );
  }

  return (
    <LabPanel
      spec={spec}
      run={run}
      invitation="Three services get the same six newsletters. The first takes 3 s to send."
      narration={state && run.frame ? narrate(state, run.frame) : ''}
      picture={
        <>
          <Key
            entries={{
              'the slow mail, at offset 0': { shape: 'bar', tone: 'held' },
              'a mail behind it': { shape: 'bar', tone: 'good' },
              'dropped from the group': { shape: 'cross' },
            }}
          />
          {REMEDIES.map(rowOf)}
          <p className={styles.quote}>
            The broker’s last refusal: {refusal ? <q>{refusal.message}</q> : 'none lately'}
          </p>
        </>
      }
      details={<OffsetsTable subscriptions={state?.services.map(({ offsets }) => offsets) ?? []} />}
      smallPrint={TROUBLED_PROVIDER}
    />
  );
}
