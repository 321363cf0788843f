import { useState, type ReactNode } from 'react';
import { afterLeaderDies, stepsOf, type Acks } from '@/lib/lab/models/replicas';
import { At, MailMark, ModelFrame, Slider, Toggle } from './frame';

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
  const [acks, setAcks] = useState<Acks>(1);
  const [stepsDone, setStepsDone] = useState(2);
  const [isDead, setIsDead] = useState(false);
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
      controls={
        <>
          <Slider
            label="Step"
            text={`${stepsDone} of 3`}
            value={stepsDone}
            min={1}
            max={3}
            onChange={setStepsDone}
          />
          {([1, 'all'] as const).map((each) => (
            <Toggle key={each} isOn={each === acks} onChange={() => setAcks(each)}>
              {`acks=${each}`}
            </Toggle>
          ))}
          <Toggle isOn={isDead} onChange={setIsDead}>
            Cut the leader’s power
          </Toggle>
        </>
      }
    >
      <path className={isDead ? 'dashed' : 'wire'} d="M78 62h54M208 62l59-36M208 62l59 36" />
      {Object.entries(PLACES).map(([place, [x, y]]) => {
        const name = names[place as keyof typeof PLACES];
        return (
          <g key={name + place} transform={`translate(${x} ${y})`}>
            <rect
              className={name === 'Dead' ? 'dashed' : 'box'}
              x={-38}
              y={-25}
              width={76}
              height={50}
              rx={8}
            />
            <text className={name === 'Dead' ? 'bad' : ''} y={-8}>
              {name}
            </text>
          </g>
        );
      })}
      {[PLACES.leader, copyAt('first'), copyAt('second')].map(([x, y], index) => (
        <At key={index} x={x} y={y + 10} opacity={isDead && x === PLACES.leader[0] ? 0.06 : 1}>
          <MailMark kind="urgent" />
        </At>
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
