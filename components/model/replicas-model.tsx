import type { ReactNode } from 'react';
import { afterLeaderDies, stepsOf, type Acks } from '@/lib/lab/models/replicas';
import { useChoice, useSlider, useToggle } from './controls';
import { ModelFrame } from './frame';
import { At, Box, MailMark } from './shapes';

const WORDS = {
  written: 'The leader has the record, which is the diamond.',
  copied: 'The followers have copied it.',
  acknowledged: 'The producer has heard “stored”.',
};
const PLACES = {
  producer: [40, 62],
  leader: [170, 62],
  first: [305, 26],
  second: [305, 98],
} as const;

function fateOf(acks: Acks, stepsDone: number): { words: string; isBad: boolean } {
  const { isAcknowledged, survives } = afterLeaderDies(acks, 3, stepsDone);
  if (isAcknowledged && !survives)
    return {
      words: 'Lost. The producer heard “stored”, and the new leader never got it.',
      isBad: true,
    };
  if (isAcknowledged) return { words: 'Safe. The new leader has what was promised.', isBad: false };
  const words = survives
    ? 'The new leader has it, but the producer heard nothing, and will send it again.'
    : 'The record is gone, but nothing was promised, so the producer sends it again.';
  return { words, isBad: false };
}

export function ReplicasModel(): ReactNode {
  const [acks, choice] = useChoice<Acks>([1, 'all'], {
    initial: 1,
    format: (each) => `acks=${each}`,
  });
  const [stepsDone, slider] = useSlider('Step', {
    initial: 2,
    min: 1,
    max: 3,
    format: (step) => `${step} of 3`,
  });
  const [isDead, toggle] = useToggle('Cut the leader’s power');
  const done = stepsOf(acks).slice(0, stepsDone);
  const fate = fateOf(acks, stepsDone);
  const names = {
    producer: 'Producer',
    leader: isDead ? 'Dead' : 'Leader',
    first: isDead ? 'New leader' : 'Follower',
    second: 'Follower',
  };
  const copyAt = (follower: 'first' | 'second'): readonly [number, number] =>
    PLACES[done.includes('copied') ? follower : 'leader'];
  return (
    <ModelFrame
      title="one write, and a power cut"
      height={126}
      caption={isDead ? fate.words : done.map((step) => WORDS[step]).join(' ')}
      controls={[slider, choice, toggle]}
    >
      <path className={isDead ? 'dashed' : 'wire'} d="M78 62h54M208 62l59-36M208 62l59 36" />
      {Object.entries(PLACES).map(([place, [x, y]]) => {
        const name = names[place as keyof typeof PLACES];
        return (
          <g key={name + place} transform={`translate(${x} ${y})`}>
            <Box className={name === 'Dead' ? 'dashed' : 'box'} width={76} height={50} rx={8} />
            <text className={name === 'Dead' ? 'bad' : ''} y={-8}>
              {name}
            </text>
          </g>
        );
      })}
      {[PLACES.leader, copyAt('first'), copyAt('second')].map(([x, y], index) => (
        <MailMark
          key={index}
          x={x}
          y={y + 10}
          opacity={isDead && x === PLACES.leader[0] ? 0.06 : 1}
          kind="urgent"
        />
      ))}
      <At
        x={done.includes('acknowledged') ? 40 : 170}
        y={76}
        opacity={Number(done.includes('acknowledged'))}
      >
        <text className="good">“stored”</text>
      </At>
      <text className="strong bad" x={305} y={41} opacity={Number(isDead && fate.isBad)}>
        lost
      </text>
    </ModelFrame>
  );
}
