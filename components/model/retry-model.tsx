import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { formatSpan } from '@/lib/lab/format';
import { retriedTimes } from '@/lib/lab/models/retry';
import { BACKOFF_MS, CALL_MS, FIRST_TROUBLED } from '@/lib/lab/retries/state';
import { useSlider, useToggle } from './controls';
import { ModelFrame } from './frame';
import { Heading } from './shapes';

const ROW = 4.5;
const TOP = 18;
const xOf = (ms: number): number => ms / 23;

export function RetryModel(): ReactNode {
  const [refusals, slider] = useSlider('Refusals', { initial: 1, min: 0, max: 4 });
  const [hasRetryTopic, toggle] = useToggle('Use a retry topic');
  const mails = retriedTimes(hasRetryTopic ? 'retry-topic' : 'in-place', refusals);
  const waitsMs = mails.map(({ createdAtMs, sentAtMs }) => sentAtMs - createdAtMs);
  const othersMs = Math.max(...waitsMs.filter((_, row) => row !== FIRST_TROUBLED));
  const { createdAtMs: refusedAtMs = 0 } = mails[FIRST_TROUBLED] ?? {};
  const behind = hasRetryTopic
    ? 'It waits in another topic'
    : 'It waits at the head of the partition';
  return (
    <ModelFrame
      title="one refused reset"
      height={TOP + ROW * mails.length + 6}
      caption={
        refusals === 0
          ? `Nothing is refused, and each reset takes ${formatSpan(CALL_MS)}.`
          : `One reset is refused ${refusals === 1 ? 'once' : `${refusals} times`}. ${behind}, and the longest that any other waits is ${formatSpan(othersMs)}.`
      }
      controls={[slider, toggle]}
    >
      <Heading left="A line for each reset, as long as its wait" right="time →" />
      <rect className="track" y={TOP - 3} width={360} height={ROW * mails.length + 6} rx={6} />
      {mails.map(({ createdAtMs, sentAtMs }, row) => (
        <rect
          key={row}
          className={row === FIRST_TROUBLED ? undefined : 'urgent'}
          x={xOf(createdAtMs)}
          y={TOP + ROW * row}
          width={Math.max(3, xOf(sentAtMs - createdAtMs))}
          height={ROW - 1.2}
          rx={1.5}
        />
      ))}
      {range(refusals).map((refusal) => (
        <path
          key={refusal}
          className="curve bad"
          d={`M${xOf(refusedAtMs + refusal * (BACKOFF_MS + CALL_MS)) - 1} ${TOP + ROW * FIRST_TROUBLED - 9}l6 6m0 -6l-6 6`}
        />
      ))}
    </ModelFrame>
  );
}
