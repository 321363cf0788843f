import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { PARTITION_COUNTS, ROUTINGS, type Routing } from '@/lib/lab/keys/state';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { Select } from '../panel/choices';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { PACED_PROVIDER } from '../panel/small-print';
import { Switch } from '../panel/switch';
import { switchPosition } from '../run/switch-position';
import { useRun } from '../run/use-run';
import { narrate } from './narration';
import styles from './keys.module.css';
import { TopicColumns } from './topic-columns';

const ROUTING_NAMES: Record<Routing, string> = {
  key: 'Key: the account',
  'no-key': 'No key',
  'empty-key': 'An empty key',
  custom: 'Custom: spread account A',
};

export function KeysLab({ spec }: { spec: LabSpec<ScenarioOf<'keys'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state, pendingActions } = run;
  return (
    <LabPanel
      spec={spec}
      run={run}
      narration={state && run.frame ? narrate(state, run.frame) : ''}
      controls={
        <>
          <Switch
            isOn={switchPosition(run, 'skew', state?.isSkewed)}
            onChange={(on) => session.act({ type: 'skew', on })}
          >
            Hot account
          </Switch>
          <div className={styles.routing}>
            <Select
              label="Routing"
              value={
                pendingActions.findLast((action) => action.type === 'route')?.routing ??
                state?.routing ??
                'key'
              }
              options={ROUTINGS}
              format={(routing) => ROUTING_NAMES[routing]}
              onChange={(routing) => session.act({ type: 'route', routing })}
            />
          </div>
        </>
      }
      picture={
        <div className={styles.topics}>
          {PARTITION_COUNTS.map((count, index) => (
            <TopicColumns key={count} partitionCount={count} topic={state?.topics[index]} />
          ))}
          <p className={styles.legend}>
            <span data-kind="hot">account A</span> <span data-kind="rest">the others</span>{' '}
            <span data-kind="limit">the most one worker can send</span>
          </p>
        </div>
      }
      details={<OffsetsTable subscriptions={state?.topics ?? []} />}
      smallPrint={PACED_PROVIDER}
    />
  );
}
