import { range } from 'd3-array';
import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { formatCount } from '@/lib/lab/format';
import {
  GAP_MS,
  JOIN_AFTER_MS,
  MAILS_PER_PARTITION,
  PARTITIONS,
  PROTOCOLS,
  SLOW_CALL_MS,
  SLOW_OFFSET,
  STALL_MS,
  stalledPartitions,
  type Protocol,
  type RebalancingGroup,
} from '@/lib/lab/rebalance/state';
import { waitMsOf } from '@/lib/lab/round';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { JAVA_MEMBERS } from '../panel/small-print';
import { ComparedRow, harmFigure, isDisturbed } from '../round/compared-row';
import { Key } from '../round/marks';
import { TimeLines, type Bar } from '../round/time-lines';
import { useRun } from '../run/use-run';
import { INVITATION, narrate } from './narration';

const WORDS: Record<Protocol, { title: string; note: string }> = {
  eager: { title: 'Eager', note: 'RangeAssignor' },
  cooperative: { title: 'Cooperative', note: 'CooperativeStickyAssignor' },
  'kip-848': { title: 'KIP-848', note: 'group.protocol=consumer' },
};

const SPAN_MS = (MAILS_PER_PARTITION + 1) * GAP_MS;
const SLOW_FROM_MS = (SLOW_OFFSET + 1) * GAP_MS;

const slowBar = (fromMs: number, toMs: number): Bar => ({
  row: 0,
  fromMs,
  toMs,
  tone: 'ink',
  label: 'slow call',
});

const PLAN: Bar[] = [
  ...range(PARTITIONS * MAILS_PER_PARTITION).map((mail): Bar => {
    const atMs = GAP_MS * (1 + Math.floor(mail / PARTITIONS));
    return { row: mail % PARTITIONS, fromMs: atMs, toMs: atMs, tone: 'plan' };
  }),
  slowBar(SLOW_FROM_MS, SLOW_FROM_MS + SLOW_CALL_MS),
];

function barsOf({ mails, slowFromMs }: RebalancingGroup, atMs: number): Bar[] {
  const waits = mails.flatMap((own, row) =>
    own.map((mail): Bar => ({
      row,
      fromMs: mail.createdAtMs,
      toMs: mail.sentAtMs ?? atMs,
      tone: waitMsOf(mail, atMs) > STALL_MS ? 'bad' : 'bulk',
    })),
  );
  const slow =
    slowFromMs === null ? [] : [slowBar(slowFromMs, Math.min(atMs, slowFromMs + SLOW_CALL_MS))];
  // Waits overlap, and a stall must not be painted over by the shorter ones that came during it.
  const inTone = (wanted: Bar['tone']): Bar[] => waits.filter(({ tone }) => tone === wanted);
  return [...inTone('bulk'), ...inTone('bad'), ...slow];
}

export function RebalanceLab({ spec }: { spec: LabSpec<ScenarioOf<'rebalance'>> }): ReactNode {
  const run = useRun(spec);
  const { state } = run;
  const atMs = state?.atMs ?? 0;

  function rowOf(protocol: Protocol, index: number): ReactNode {
    const group = state?.groups[index];
    const stalled = group && stalledPartitions(group, atMs);
    const ofOthers = stalled?.filter((partition) => !group?.ofSlowMember.includes(partition));
    const joinAtMs = group ? group.joinAtMs : SLOW_FROM_MS + JOIN_AFTER_MS;
    return (
      <ComparedRow
        key={protocol}
        {...WORDS[protocol]}
        isUnfair={isDisturbed(run.frame)}
        figures={[
          { label: 'Partitions stalled', text: formatCount(stalled?.length) },
          harmFigure('Of the healthy', ofOthers?.length, state?.isFinished),
          harmFigure('Sent twice', group?.duplicates),
        ]}
      >
        <TimeLines
          description={
            stalled ? `Partitions that stalled: ${stalled.join(', ') || 'none'}.` : INVITATION
          }
          rows={range(PARTITIONS).map(
            (partition) => `${partition} ${'ABC'[group?.owners[partition] ?? -1] ?? '·'}`,
          )}
          rowPx={12}
          spanMs={Math.max(SPAN_MS, atMs)}
          bars={group ? barsOf(group, atMs) : PLAN}
          rule={joinAtMs === null ? undefined : { atMs: joinAtMs, label: 'C joins' }}
        />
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
              'a mail’s wait, by partition and owner': { shape: 'bar', tone: 'bulk' },
              'a stall, of over 2 s': { shape: 'bar', tone: 'bad' },
            }}
          />
          {PROTOCOLS.map(rowOf)}
        </>
      }
      details={<OffsetsTable subscriptions={state?.groups.map(({ offsets }) => offsets) ?? []} />}
      smallPrint={JAVA_MEMBERS}
    />
  );
}
