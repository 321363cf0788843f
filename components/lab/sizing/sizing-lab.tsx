import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { plural, UNKNOWN } from '@/lib/lab/format';
import { totalLag } from '@/lib/lab/offsets';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { countsToRun, size, whyNotRunnable } from '@/lib/lab/sizing/sizing';
import type { SizingState } from '@/lib/lab/sizing/state';
import { possibleTasks } from '@/lib/lab/sizing/tasks';
import { workingOf } from '@/lib/lab/sizing/working';
import { countAxis } from '../chart/axes';
import { ChartRow, TimeChart } from '../chart/time-chart';
import { ActionButton } from '../panel/action-button';
import { Figure } from '../panel/figure';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { useQuantityDraft } from '../panel/quantity-fields';
import { PACED_PROVIDER } from '../panel/small-print';
import { isActive } from '../run/run-session';
import { useRun } from '../run/use-run';
import { narrate } from './narration';
import { CapacityRow } from './capacity-row';
import { DemandForm, RULES } from './demand-form';
import styles from './sizing.module.css';

export function SizingLab({ spec }: { spec: LabSpec<ScenarioOf<'sizing'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state, history } = run;
  const demand = run.scenario.settings;
  const draft = useQuantityDraft(spec.id, RULES, run.status === 'recorded');
  const isWhole = draft.areAllRead;
  const counts = countsToRun(demand);
  const possible: string[] = possibleTasks(demand);
  const tasks = Object.fromEntries(
    Object.entries(spec.tasks).filter(([id]) => possible.includes(id)),
  );
  const lags = history.flatMap(
    (frame) => frame.state?.topics.map((topic) => totalLag(topic) ?? 0) ?? [],
  );
  const largestLag = Math.max(demand.perSecond * 4, ...lags);

  return (
    <LabPanel
      spec={{ ...spec, tasks }}
      run={run}
      narration={state && run.frame ? narrate(state, demand, run.frame) : ''}
      obstacle={isWhole ? whyNotRunnable(demand) : 'Correct the marked field first.'}
      settings={
        <>
          <DemandForm
            draft={draft}
            demand={demand}
            isLocked={isActive(run.status)}
            onChange={(settings) => session.choose({ lab: 'sizing', settings })}
          />
          <div className={styles.answer} role="status">
            <Figure
              label="You need at least"
              value={isWhole ? plural(size(demand).partitions, 'partition') : UNKNOWN}
            />
            <p>{isWhole && workingOf(demand)}</p>
          </div>
        </>
      }
      controls={
        <ActionButton
          isUnavailable={state?.outage === 'under-way' || demand.outageSeconds === 0}
          onPress={() => session.act({ type: 'outage' })}
        >
          Cause an outage
        </ActionButton>
      }
      picture={counts.map((partitions, index) => (
        <CapacityRow
          key={index}
          demand={demand}
          partitions={partitions}
          topic={state?.topics[index]}
          fullLengthRecords={largestLag}
        />
      ))}
      charts={
        <ChartRow>
          <TimeChart<SizingState>
            title="Lag, in records"
            colour="var(--bulk)"
            axis={countAxis(largestLag)}
            series={counts.map((count, index) => ({
              name: plural(count, 'partition'),
              valueIn: ({ topics }) => totalLag(topics[index]),
            }))}
            history={history}
          />
        </ChartRow>
      }
      details={<OffsetsTable subscriptions={state?.topics ?? []} />}
      smallPrint={PACED_PROVIDER}
    />
  );
}
