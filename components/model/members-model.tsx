import { useState, type ReactNode } from 'react';
import { range } from 'd3-array';
import { plural } from '@/lib/lab/format';
import { INCOMING_PER_SECOND } from '@/lib/lab/groups/state';
import { flatOutPerSecond, ownersOf } from '@/lib/lab/models/members';
import { At, MailMark, ModelFrame, Slider } from './frame';

const MOST = 6;
const xOf = (index: number, count: number): number => 180 + 58 * (index - (count - 1) / 2);

export function MembersModel(): ReactNode {
  const [members, setMembers] = useState(1);
  const [partitions, setPartitions] = useState(3);
  const owners = ownersOf(partitions, members);
  const perSecond = flatOutPerSecond(partitions, members);
  const idle = members - new Set(owners).size;
  const isEnough = perSecond >= INCOMING_PER_SECOND;
  return (
    <ModelFrame
      title="members over partitions"
      height={160}
      caption={`${plural(members, 'worker')} on ${plural(partitions, 'partition')} can send ${perSecond} a second, ${isEnough ? 'enough for' : 'short of'} the ${INCOMING_PER_SECOND} that arrive. ${idle > 0 ? `That leaves ${idle} with no partition, and nothing to do.` : 'Each partition has exactly one owner.'}`}
      controls={
        <>
          <Slider label="Workers" value={members} min={1} max={MOST} onChange={setMembers} />
          <Slider
            label="Partitions"
            value={partitions}
            min={1}
            max={MOST}
            onChange={setPartitions}
          />
        </>
      }
    >
      {owners.map((owner, partition) => {
        const [from, to] = [xOf(partition, partitions), xOf(owner, members)];
        return (
          <path key={partition} className="wire" d={`M${from} 56C${from} 80 ${to} 74 ${to} 98`} />
        );
      })}
      {range(MOST).map((index) => (
        <g key={index}>
          <At x={xOf(index, partitions)} y={0} opacity={Number(index < partitions)}>
            <rect className="track" x={-13} width={26} height={56} rx={5} />
            <text className="note" y={14}>
              {`p${index}`}
            </text>
            {range(2).map((place) => (
              <At key={place} x={0} y={28 + 16 * place}>
                <MailMark kind="bulk" />
              </At>
            ))}
          </At>
          <At x={xOf(index, members)} y={98} opacity={Number(index < members)}>
            <rect
              className={owners.includes(index) ? 'box' : 'dashed'}
              x={-25}
              width={50}
              height={26}
              rx={13}
            />
            <text
              key={String(owners.includes(index))}
              className={owners.includes(index) ? '' : 'bad'}
              y={17}
            >
              {owners.includes(index) ? 'worker' : 'idle'}
            </text>
          </At>
        </g>
      ))}
      <rect className="track" x={30} y={136} width={300} height={8} rx={4} />
      <rect
        className={isEnough ? 'good' : 'bad'}
        x={30}
        y={136}
        width={perSecond}
        height={8}
        rx={4}
      />
      <text className="start" x={30} y={159}>{`can send ${perSecond}`}</text>
      <path className="wire" d={`M${30 + INCOMING_PER_SECOND} 132v16`} />
      <text
        className="note start"
        x={26 + INCOMING_PER_SECOND}
        y={159}
      >{`${INCOMING_PER_SECOND} a second arrive`}</text>
    </ModelFrame>
  );
}
