import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { FATES, POLICIES, type MailFault } from '@/lib/lab/commits/state';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { ActionButton } from '../panel/action-button';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { Switch } from '../panel/switch';
import { switchPosition } from '../run/switch-position';
import { useRun } from '../run/use-run';
import styles from './commits.module.css';
import { narrateCrashes, narrateFailures } from './narration';
import { ParkedList } from './parked-mail';
import { FateMark, PolicyRow } from './policy-row';

export function CommitsLab({ spec }: { spec: LabSpec<ScenarioOf<'commits'>> }): ReactNode {
  const run = useRun(spec);
  const { session, state } = run;
  const showsFailures = run.scenario.settings.controls === 'failures';
  const narrate = showsFailures ? narrateFailures : narrateCrashes;

  const sendButton = (trouble: MailFault, label: string): ReactNode => (
    <ActionButton onPress={() => session.act({ type: 'send', trouble })}>{label}</ActionButton>
  );
  const toggle = (
    type: 'provider-failing' | 'honour-keys',
    reported: boolean | undefined,
    label: string,
  ): ReactNode => (
    <Switch
      isOn={switchPosition(run, type, reported, type === 'honour-keys')}
      onChange={(on) => session.act({ type, on })}
    >
      {label}
    </Switch>
  );

  return (
    <LabPanel
      spec={spec}
      run={run}
      narration={state && run.frame ? narrate(state, run.frame) : ''}
      controls={
        showsFailures ? (
          <>
            {toggle('provider-failing', state?.isProviderFailing, 'Provider failing')}
            {sendButton('none', 'Send 3 mails')}
            <ActionButton
              isUnavailable={state?.parked.length === 0}
              onPress={() => session.act({ type: 'replay' })}
            >
              Replay parked mail
            </ActionButton>
            {sendButton('poison', 'Send a poison record')}
          </>
        ) : (
          <>
            {sendButton('crash-after-send', 'Crash after the send')}
            {sendButton('crash-before-send', 'Crash before the send')}
            {toggle('honour-keys', state?.honoursKeys, 'Provider honours keys')}
          </>
        )
      }
      picture={
        <>
          <p className={styles.legend}>
            {FATES.map((fate) => (
              <span key={fate}>
                <FateMark fate={fate} /> {fate}
              </span>
            ))}
            <span>underlined: met the trouble</span>
          </p>
          {POLICIES.map((policy, index) => (
            <PolicyRow
              key={policy}
              policy={policy}
              state={state?.policies[index]}
              troubles={state?.troubles ?? []}
            />
          ))}
          {showsFailures && <ParkedList labId={spec.id} parked={state?.parked} />}
        </>
      }
      details={<OffsetsTable subscriptions={state?.policies.map(({ offsets }) => offsets) ?? []} />}
      smallPrint="Topics, commits, worker processes and their deaths are real. The email provider is a paced stand-in that sends nothing; its failures and its idempotency keys are ours."
    />
  );
}
