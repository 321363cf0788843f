import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';
import { formatCount, formatDuration } from '@/lib/lab/format';
import { LATE_MS, waitMsOf } from '@/lib/lab/round';
import type { ScenarioOf } from '@/lib/lab/scenario';
import {
  countDeliveries,
  countSent,
  GROUPINGS,
  type GroupAtWork,
  type Grouping,
} from '@/lib/lab/share/state';
import { LabPanel } from '../panel/lab-panel';
import { OffsetsTable } from '../panel/offsets-table';
import { JAVA_MEMBERS } from '../panel/small-print';
import { ComparedRow, harmFigure, isDisturbed, type RowFigure } from '../round/compared-row';
import { Key } from '../round/marks';
import { useRun } from '../run/use-run';
import { GroupPicture } from './group-picture';
import { INVITATIONS, narrate } from './narration';

const WORDS: Record<Grouping, { title: string; note: string }> = {
  'consumer-group': { title: 'Consumer group', note: 'a row for each member' },
  'share-group': { title: 'Share group', note: 'a row for each member' },
  'share-lanes': { title: 'Two share groups', note: 'seven, and one in a lane' },
};

function resetFigure(group: GroupAtWork | undefined, atMs: number): RowFigure {
  const label = 'Reset’s wait';
  if (!group?.reset) return { label, text: formatDuration(null) };
  const waitMs = waitMsOf(group.reset, atMs);
  const isSent = group.reset.sentAtMs !== null;
  const ifInTime = isSent ? 'good' : undefined;
  return {
    label,
    text: formatDuration(waitMs) + (isSent ? '' : '+'),
    verdict: waitMs > LATE_MS ? 'bad' : ifInTime,
  };
}

export function ShareLab({ spec }: { spec: LabSpec<ScenarioOf<'share'>> }): ReactNode {
  const run = useRun(spec);
  const { state } = run;
  const { trouble } = run.scenario.settings;
  const atMs = state?.atMs ?? 0;

  function rowOf(grouping: Grouping, index: number): ReactNode {
    const group = state?.groups[index];
    const deadLetters = grouping === 'consumer-group' ? 'n/a' : formatCount(group?.deadLetters);
    const figures =
      trouble === 'backlog'
        ? [harmFigure('Out of order', group?.overtook, state?.isFinished), resetFigure(group, atMs)]
        : [
            { label: 'Hung calls', text: formatCount(group && countDeliveries(group)) },
            { label: 'Dead letters', text: deadLetters },
          ];
    return (
      <ComparedRow
        key={grouping}
        {...WORDS[grouping]}
        isUnfair={isDisturbed(run.frame)}
        figures={[{ label: 'Sent', text: formatCount(group && countSent(group)) }, ...figures]}
      >
        <GroupPicture {...{ group, trouble, atMs }} hasLane={grouping === 'share-lanes'} />
      </ComparedRow>
    );
  }

  return (
    <LabPanel
      spec={spec}
      run={run}
      invitation={INVITATIONS[trouble]}
      narration={state ? narrate(state, trouble) : ''}
      picture={
        <>
          <Key
            entries={{
              newsletter: { shape: 'bar', tone: 'bulk' },
              'with a member': { shape: 'bar', tone: 'ink' },
              sent: { shape: 'bar', tone: 'past' },
              ...(trouble === 'backlog'
                ? { reset: { shape: 'diamond', tone: 'urgent' } }
                : { hangs: { shape: 'bar', tone: 'bad' } }),
            }}
          />
          {GROUPINGS[trouble].map(rowOf)}
        </>
      }
      details={<OffsetsTable subscriptions={state ? [state.offsets] : []} />}
      smallPrint={JAVA_MEMBERS}
    />
  );
}
