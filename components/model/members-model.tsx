import type { ReactNode } from 'react';
import { range } from 'd3-array';
import { plural } from '@/lib/lab/format';
import { INCOMING_PER_SECOND, WORKER_PER_SECOND } from '@/lib/lab/groups/state';
import { arrivalsPerSecond, flatOutPerSecond, ownersOf } from '@/lib/lab/models/members';
import { useSlider } from './controls';
import { ModelFrame } from './frame';
import { At, Box, MailMark } from './shapes';

const MOST = 6;
const xOf = (index: number, count: number): number => 180 + 58 * (index - (count - 1) / 2);

export function describeMembers(members: number, partitions: number): string {
  const perSecond = flatOutPerSecond(partitions, members);
  const arrivals = arrivalsPerSecond(partitions, members);
  const busiest = Math.max(...arrivals);
  const idle = arrivals.filter((own) => own === 0).length;
  const group = `${plural(members, 'worker')} on ${plural(partitions, 'partition')} can send ${perSecond} a second`;
  if (perSecond >= INCOMING_PER_SECOND && busiest > WORKER_PER_SECOND)
    return `${group} in all. But the busiest gets ${busiest} of the ${INCOMING_PER_SECOND} that arrive, and can send only ${WORKER_PER_SECOND}, so its lag grows.`;
  const verdict = perSecond >= INCOMING_PER_SECOND ? 'enough for' : 'short of';
  const owners =
    idle > 0
      ? `That leaves ${idle} with no partition, and nothing to do.`
      : 'Each partition has exactly one owner.';
  return `${group}, ${verdict} the ${INCOMING_PER_SECOND} that arrive. ${owners}`;
}

export function MembersModel(): ReactNode {
  const [members, membersSlider] = useSlider('Workers', { initial: 1, min: 1, max: MOST });
  const [partitions, partitionsSlider] = useSlider('Partitions', { initial: 3, min: 1, max: MOST });
  const owners = ownersOf(partitions, members);
  const perSecond = flatOutPerSecond(partitions, members);
  const arrivals = arrivalsPerSecond(partitions, members);
  const isOwner = (member: number): boolean => owners.includes(member);
  const keepsUp = (member: number): boolean => (arrivals[member] ?? 0) <= WORKER_PER_SECOND;
  return (
    <ModelFrame
      title="members over partitions"
      height={176}
      caption={describeMembers(members, partitions)}
      controls={[membersSlider, partitionsSlider]}
    >
      {owners.map((owner, partition) => {
        const [from, to] = [xOf(partition, partitions), xOf(owner, members)];
        return (
          <path key={partition} className="wire" d={`M${from} 56C${from} 80 ${to} 74 ${to} 98`} />
        );
      })}
      {range(MOST).map((index) => (
        <g key={index}>
          <At x={xOf(index, partitions)} opacity={Number(index < partitions)}>
            <rect className="track" x={-13} width={26} height={56} rx={5} />
            <text className="note" y={14}>
              {`p${index}`}
            </text>
            {range(2).map((place) => (
              <MailMark key={place} y={28 + 16 * place} kind="bulk" />
            ))}
          </At>
          <At x={xOf(index, members)} y={98} opacity={Number(index < members)}>
            <Box
              className={isOwner(index) ? 'box' : 'dashed'}
              y={13}
              width={50}
              height={26}
              rx={13}
            />
            <text key={String(isOwner(index))} className={isOwner(index) ? '' : 'bad'} y={17}>
              {isOwner(index) ? 'worker' : 'idle'}
            </text>
            {isOwner(index) && (
              <text
                key={arrivals[index]}
                className={keepsUp(index) ? 'note' : 'bad'}
                y={40}
              >{`gets ${arrivals[index]}`}</text>
            )}
          </At>
        </g>
      ))}
      <rect className="track" x={30} y={152} width={300} height={8} rx={4} />
      <rect
        className={range(members).every(keepsUp) ? 'good' : 'bad'}
        x={30}
        y={152}
        width={perSecond}
        height={8}
        rx={4}
      />
      <text className="start" x={30} y={175}>{`can send ${perSecond}`}</text>
      <path className="wire" d={`M${30 + INCOMING_PER_SECOND} 148v16`} />
      <text
        className="note start"
        x={26 + INCOMING_PER_SECOND}
        y={175}
      >{`${INCOMING_PER_SECOND} a second arrive`}</text>
    </ModelFrame>
  );
}
