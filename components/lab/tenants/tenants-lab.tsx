import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { formatCount, formatDuration } from '@/lib/lab/format';
import { countLate } from '@/lib/lab/round';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { ROUTINGS, type Routing } from '@/lib/lab/tenants/state';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { PACED_PROVIDER } from '../panel/small-print';
import { ComparedRow, harmFigure, isDisturbed } from '../round/compared-row';
import { Key } from '../round/marks';
import { useRun } from '../run/use-run';
import { INVITATION, narrate } from './narration';
import { Partitions } from './partitions';

const WORDS: Record<Routing, { title: string; note: string }> = {
  'by-recipient': { title: 'Keyed by recipient', note: 'one topic' },
  'by-tenant': { title: 'Keyed by tenant', note: 'one topic' },
  budget: { title: 'A budget', note: '50 a second, then overflow' },
};

export function TenantsLab({ spec }: { spec: LabSpec<ScenarioOf<'tenants'>> }): ReactNode {
  const run = useRun(spec);
  const { state } = run;
  const atMs = state?.atMs ?? 0;

  function rowOf(routing: Routing, index: number): ReactNode {
    const service = state?.services[index];
    const areAllSent = service?.smallMails.every(({ sentAtMs }) => sentAtMs !== null);
    return (
      <ComparedRow
        key={routing}
        {...WORDS[routing]}
        isUnfair={isDisturbed(run.frame)}
        figures={[
          harmFigure(
            'Tenants over\u00a01\u00a0s',
            service && countLate(service.smallMails, atMs),
            areAllSent,
          ),
          { label: 'Campaign sent', text: formatCount(service?.campaignSent) },
          { label: 'Campaign took', text: formatDuration(service?.campaignDoneAtMs) },
        ]}
      >
        <Partitions service={service} hasOverflow={routing === 'budget'} atMs={atMs} />
      </ComparedRow>
    );
  }

  return (
    <LabPanel
      spec={spec}
      run={run}
      invitation={INVITATION}
      narration={state ? narrate(state) : ''}
      picture={
        <>
          <Key
            entries={{
              'the campaign': { shape: 'bar', tone: 'bulk' },
              committed: { shape: 'bar', tone: 'past' },
              'a small tenant waits': { shape: 'diamond', tone: 'urgent' },
              'in time': { shape: 'diamond', tone: 'good' },
              'over 1 s': { shape: 'diamond', tone: 'hollow' },
            }}
          />
          {ROUTINGS.map(rowOf)}
        </>
      }
      details={
        <OffsetsTable subscriptions={state?.services.flatMap(({ offsets }) => offsets) ?? []} />
      }
      smallPrint={PACED_PROVIDER}
    />
  );
}
