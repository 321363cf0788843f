import type { ReactNode } from 'react';
import { range } from 'd3-array';
import { formatSpan } from '@/lib/lab/format';
import { p99AtOneSenderMs, p99WithSendsMs } from '@/lib/lab/models/waits';
import { useSlider } from './controls';
import { ModelFrame } from './frame';
import { At, Heading, MailMark } from './shapes';

const roughly = (ms: number): string => formatSpan(Number(ms.toPrecision(2)));

const MAX_PERCENT = 96;
const waitAt = (percent: number): number => p99AtOneSenderMs(percent / 100, 40);
const xOf = (percent: number): number => 26 + 3.2 * percent;
const yOf = (ms: number): number => 124 - ms / 20;
const CURVE = range(0, MAX_PERCENT + 1, 2).map(
  (percent) => `${xOf(percent).toFixed(1)},${yOf(waitAt(percent)).toFixed(1)}`,
);

export function BusyModel(): ReactNode {
  const [percent, slider] = useSlider('Busy', {
    initial: 50,
    min: 5,
    max: MAX_PERCENT,
    format: (percent) => `${percent}%`,
  });
  const wait = roughly(waitAt(percent));
  return (
    <ModelFrame
      title="how busy, and how long a wait"
      height={142}
      caption={`One sender takes 40 ms a mail, and is ${percent}% busy. One mail in 100 takes ${wait} or more, because by chance it finds others ahead.`}
      controls={slider}
    >
      <path className="wire" d="M26 6V124H346" />
      <path className="dashed" d="M26 74H346M26 24H346" />
      {[1, 2].map((seconds) => (
        <text
          key={seconds}
          className="note end"
          x={21}
          y={yOf(1_000 * seconds) + 3}
        >{`${seconds} s`}</text>
      ))}
      {[0, 50, 100].map((tick) => (
        <text key={tick} className="note" x={xOf(tick)} y={138}>{`${tick}%`}</text>
      ))}
      <polyline className="curve urgent" points={CURVE.join(' ')} />
      <At x={xOf(percent)} y={yOf(waitAt(percent))}>
        <MailMark kind="urgent" size={10} />
        <text
          key={wait}
          className={`strong urgent ${percent > 20 ? 'end' : 'start'}`}
          x={-6}
          y={percent > 94 ? 6 : -9}
        >
          {wait}
        </text>
      </At>
    </ModelFrame>
  );
}

const BRIEF = { perSecond: 60, callMs: 200, targetMs: 300 };
const MAX_SENDS = 24;

export function SizeALaneModel(): ReactNode {
  const [sends, slider] = useSlider('Calls at once', { initial: 4, min: 1, max: MAX_SENDS });
  const { perSecond, callMs, targetMs } = BRIEF;
  const [today, whenSlow] = [callMs, 1.25 * callMs].map((ms) =>
    p99WithSendsMs(perSecond, ms, sends),
  ) as [number, number];
  const inUse = (perSecond * callMs) / 1_000;
  const say = (ms: number): string =>
    ms === Infinity
      ? 'the queue grows for ever'
      : `the p99 is ${formatSpan(Math.ceil(ms))}, which ${ms <= targetMs ? 'meets' : 'misses'} it`;
  return (
    <ModelFrame
      title="size a lane by hand"
      height={74}
      caption={`The target is ${targetMs} ms. With ${sends} at once, ${say(today)}. If calls take a quarter longer, ${say(whenSlow)}.`}
      controls={slider}
    >
      <Heading left="Places for calls. The filled ones are in use, on average." />
      {range(sends).map((index) => (
        <circle
          key={index}
          className={index < inUse ? 'urgent' : 'box'}
          cx={7.5 + 15 * index}
          cy={28}
          r={6}
        />
      ))}
      {[today, whenSlow].map((ms, index) => (
        <text
          key={index}
          className={`strong start ${ms <= targetMs ? 'good' : 'bad'}`}
          x={180 * index}
          y={64}
        >
          {`${ms <= targetMs ? '✓' : '✗'} ${index === 0 ? 'Today' : 'Slower'}: ${ms === Infinity ? 'falls behind' : `p99 ${formatSpan(Math.ceil(ms))}`}`}
        </text>
      ))}
    </ModelFrame>
  );
}
