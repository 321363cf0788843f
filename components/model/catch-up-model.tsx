import type { ReactNode } from 'react';
import { formatCount, formatSpan } from '@/lib/lab/format';
import { catchUpSeconds, sparePerSecond } from '@/lib/lab/models/catch-up';
import { useSlider } from './controls';
import { ModelFrame } from './frame';
import { At } from './shapes';

const OUTAGE = { perSecond: 180, handlerMs: 20, outageSeconds: 60 };
const BACKLOG = OUTAGE.perSecond * OUTAGE.outageSeconds;
const SHOWN_SECONDS = 600;
const FLOOR_Y = 128;

/** From the end of the outage. */
const xOf = (seconds: number): number => 42 + seconds * 0.52;
const yOf = (mails: number): number => FLOOR_Y - mails / 240;

export function CatchUpModel(): ReactNode {
  const [partitions, slider] = useSlider('Workers', { initial: 4, min: 3, max: 10 });
  const [spare, seconds] = [sparePerSecond(OUTAGE, partitions), catchUpSeconds(OUTAGE, partitions)];
  const endSeconds = Math.min(SHOWN_SECONDS, seconds);
  const line = `M${xOf(-60)} ${FLOOR_Y}L${xOf(0)} ${yOf(BACKLOG)}L${xOf(endSeconds)} ${yOf(BACKLOG - spare * endSeconds)}`;
  const time = spare > 0 ? formatSpan(Math.round(seconds) * 1_000) : 'never';
  return (
    <ModelFrame
      title="a minute’s outage, and the climb back"
      height={146}
      caption={`${partitions} workers send ${spare + OUTAGE.perSecond} a second, and ${OUTAGE.perSecond} arrive. ${spare > 0 ? `The spare ${spare} clear the ${formatCount(BACKLOG)} waiting mails in ${time}.` : 'Nothing is spare, so the backlog grows for ever.'}`}
      controls={slider}
    >
      <path className="bulk" opacity={0.45} d={`${line}V${FLOOR_Y}z`} />
      <path className={`curve ${spare > 0 ? 'good' : 'bad'}`} d={line} />
      <path className="wire" d={`M${xOf(-60)} ${FLOOR_Y}H${xOf(SHOWN_SECONDS)}`} />
      <path className="dashed" d={`M${xOf(0)} 62V${FLOOR_Y}`} />
      <text className="note start" x={xOf(-60)} y={44}>{`${formatCount(BACKLOG)} waiting`}</text>
      <text className="note start" x={xOf(-60)} y={56}>
        when workers return
      </text>
      {[0, 2, 4, 6, 8].map((minutes) => (
        <text key={minutes} className="note" x={xOf(60 * minutes)} y={142}>
          {minutes === 0 ? '0' : `${minutes} min`}
        </text>
      ))}
      <At x={spare > 0 ? xOf(seconds) : 300} y={spare > 0 ? FLOOR_Y - 16 : 60}>
        <text
          key={time}
          className={`strong ${spare > 0 ? 'good' : 'bad'}`}
          x={seconds < 100 ? 22 : 8}
        >
          {time}
        </text>
      </At>
    </ModelFrame>
  );
}
