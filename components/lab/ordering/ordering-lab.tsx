import { type ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { DOMAINS, EVENTS, type Domain } from '@/lib/lab/ordering/events';
import { LAYOUT_IDS } from '@/lib/lab/ordering/layouts';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { useDraft } from '../../site/drafts';
import { ActionButton } from '../panel/action-button';
import { Select } from '../panel/choices';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { useRun } from '../run/use-run';
import { narrate } from './narration';
import { DOMAIN_NAMES, OrderPlot } from './order-plot';
import styles from './ordering.module.css';

export function OrderingLab({ spec }: { spec: LabSpec<ScenarioOf<'ordering'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state } = run;
  const [domain, setDomain] = useDraft<Domain>(`${spec.id}.order`, 'user');
  const isBusy = state?.round?.isOver === false;
  return (
    <LabPanel
      spec={spec}
      run={run}
      disturbance={state?.round?.disturbance}
      narration={state && run.frame ? narrate(state, run.frame) : ''}
      controls={
        <>
          <ActionButton
            isUnavailable={isBusy}
            onPress={() => session.act({ type: 'send', pace: 'burst' })}
          >
            {`Send ${EVENTS.length} at once`}
          </ActionButton>
          <ActionButton
            isUnavailable={isBusy}
            onPress={() => session.act({ type: 'send', pace: 'trickle' })}
          >
            Send a trickle
          </ActionButton>
          <div className={styles.domain}>
            <Select
              label="Order"
              value={domain}
              options={Object.keys(DOMAINS) as Domain[]}
              format={(name) => DOMAIN_NAMES[name]}
              onChange={setDomain}
            />
          </div>
        </>
      }
      picture={
        <div className={styles.plots}>
          {LAYOUT_IDS.map((id, index) => (
            <OrderPlot
              key={id}
              id={id}
              domain={domain}
              round={state?.round ?? null}
              layout={state?.layouts[index]}
            />
          ))}
          <p className={styles.legend}>
            Across: the order sent. Up: the order handled. A cross is an event that is late in the
            order you chose.
          </p>
        </div>
      }
      details={<OffsetsTable subscriptions={state?.layouts ?? []} />}
      smallPrint="Topics, partitions, workers and the order of handling are real, on Apache Kafka. The work is a stand-in: a wait of 5 to 35 ms, the same for an event in every topic."
    />
  );
}
