import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { formatSpan, plural } from '@/lib/lab/format';
import { busyMembers, resetWaitBehindMs } from '@/lib/lab/models/share';
import { useSlider, useToggle } from './controls';
import { ModelFrame } from './frame';
import { At, Box, Heading, MailMark } from './shapes';

const NEWSLETTERS = 20;
const MAX_MEMBERS = 10;
const recordX = (offset: number): number => 346 - 16.5 * offset;
const memberX = (member: number): number => 342 - 36 * member;

export function describeShare(members: number, isShared: boolean, wait: string): string {
  if (members === 1)
    return `The only member ${isShared ? 'locks one record at a time' : 'owns the partition'}. The reset is last, and waits ${wait}.`;
  return isShared
    ? `${members} members hold a lock on one record each, from the front. The reset is still last, and waits ${wait}.`
    : `One member owns the partition, and ${plural(members - 1, 'other has', 'others have')} nothing to do. The reset waits ${wait}.`;
}

export function ShareModel(): ReactNode {
  const [members, slider] = useSlider('Members', { initial: 4, min: 1, max: MAX_MEMBERS });
  const [isShared, toggle] = useToggle('Make it a share group');
  const busy = busyMembers(members, isShared);
  const wait = formatSpan(resetWaitBehindMs(NEWSLETTERS, members, isShared));
  return (
    <ModelFrame
      title="many members, one partition"
      height={112}
      caption={describeShare(members, isShared, wait)}
      controls={[slider, toggle]}
    >
      <text className="strong start urgent" y={11}>
        {wait}
      </text>
      <Heading y={11} right="the front of the partition" />
      <rect className="track" y={18} width={360} height={24} rx={6} />
      {range(NEWSLETTERS).map((offset) => (
        <MailMark
          key={offset}
          x={recordX(offset)}
          y={30}
          opacity={offset < busy ? 0.35 : 1}
          kind="bulk"
        />
      ))}
      <MailMark x={recordX(NEWSLETTERS)} y={30} kind="urgent" />
      {range(members).map((member) => (
        <g key={member}>
          {member < busy && (
            <path
              className="wire"
              d={`M${recordX(member)} 38C${recordX(member)} 62 ${memberX(member)} 52 ${memberX(member)} 76`}
            />
          )}
          <At x={memberX(member)} y={86}>
            <Box className={member < busy ? 'box' : 'dashed'} width={30} height={20} rx={10} />
            <MailMark kind="bulk" size={10} opacity={Number(member < busy)} />
          </At>
        </g>
      ))}
      <Heading y={110} right="members" />
    </ModelFrame>
  );
}
