import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { plural } from '@/lib/lab/format';
import { skippedAtStart } from '@/lib/lab/models/late-start';
import { useToggle } from './controls';
import { ModelFrame } from './frame';
import { useRail } from './rail';
import { At, MailMark } from './shapes';

const RESETS = 12;
const EARLIEST = -3;
const LATEST = 10;
const xOf = (written: number): number => 96 + 21.5 * written;
const whenOf = (written: number): string =>
  written > 0 ? `after ${plural(written, 'reset')}` : 'before the first reset';

export function describeOutcome(written: number, isFromBeginning: boolean): string {
  if (written <= 0) return 'It misses nothing.';
  const skipped = skippedAtStart(written, isFromBeginning);
  return skipped > 0
    ? `It begins at the end of the log, so ${plural(skipped, 'reset is', 'resets are')} never sent.`
    : 'It begins at the first record, and sends what has waited for it.';
}

export function LateStartModel(): ReactNode {
  const [written, rail] = useRail('When the worker starts', {
    initial: 3,
    min: EARLIEST,
    max: LATEST,
    xOf,
    format: whenOf,
  });
  const [isFromBeginning, toggle] = useToggle('Start from the beginning');
  const skipped = skippedAtStart(written, isFromBeginning);
  return (
    <ModelFrame
      title="drag the worker’s start"
      height={92}
      caption={`The new lane’s worker starts ${whenOf(written)}, with no commit. ${describeOutcome(written, isFromBeginning)}`}
      rails={rail}
      controls={toggle}
    >
      <text className="note start" x={xOf(0) + 5} y={11}>
        The producer routes resets to the lane
      </text>
      <rect className="track" y={20} width={360} height={30} rx={6} />
      <path className="dashed" d={`M${xOf(0)} 2V50`} />
      {range(RESETS).map((offset) => (
        <At key={offset} x={xOf(offset + 0.5)} y={35}>
          {offset < skipped ? (
            <path className="curve bad" d="M-4 -4l8 8m0 -8l-8 8" />
          ) : (
            <MailMark kind="urgent" />
          )}
        </At>
      ))}
      <At x={xOf(written)}>
        <path className="curve good" d="M0 16V92" />
        <text className={written > 5 ? 'end' : 'start'} x={written > 5 ? -7 : 7} y={74}>
          The worker starts
        </text>
      </At>
    </ModelFrame>
  );
}
