import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { isDropped, sendsWithin } from '@/lib/lab/models/session';
import { useSlider, useToggle } from './controls';
import { ModelFrame } from './frame';
import { Heading, MailMark } from './shapes';

const SESSION_SECONDS = 30;
/** The slider never lands on the timeout itself, where chance would decide. */
const STEP_SECONDS = 4;
const SPAN_SECONDS = 150;
const MAILS_BEHIND = 5;
const xOf = (seconds: number): number => (358 * seconds) / SPAN_SECONDS;

export function SessionModel(): ReactNode {
  const [steps, slider] = useSlider('The call takes', {
    initial: 9,
    min: 1,
    max: 15,
    format: (steps) => `${STEP_SECONDS * steps} s`,
  });
  const [sendsHeartbeats, toggle] = useToggle('Send heartbeats meanwhile');
  const seconds = STEP_SECONDS * steps;
  const call = { callMs: 1_000 * seconds, sessionMs: 1_000 * SESSION_SECONDS, sendsHeartbeats };
  const isLooping = isDropped(call);
  const sends = sendsWithin(1_000 * SPAN_SECONDS, call);
  return (
    <ModelFrame
      title="one call against the session"
      height={104}
      caption={
        isLooping
          ? `The worker is dropped ${SESSION_SECONDS} s into each call of ${seconds} s, so it cannot commit. The mail goes out ${sends} times here, and no other does.`
          : `The worker is still a member when its call of ${seconds} s ends. It commits, and the mail behind follows.`
      }
      controls={[slider, toggle]}
    >
      <Heading left="The worker" />
      <rect className="track" y={16} width={360} height={28} rx={6} />
      <Heading y={62} left="What the group hears" />
      <rect className="track" y={68} width={360} height={18} rx={6} />
      {range(sends).map((send) => (
        <g key={send} transform={`translate(${xOf(send * seconds)} 0)`}>
          <rect className="cell" x={1} y={19} width={xOf(seconds) - 2} height={22} rx={4} />
          {seconds > 12 && (
            <text x={xOf(seconds) / 2} y={34}>
              {send > 0 ? 'again' : 'slow'}
            </text>
          )}
          {isLooping && (
            <g transform={`translate(${xOf(SESSION_SECONDS)} 77)`}>
              <path className="curve bad" d="M-4 -4l8 8m0 -8l-8 8" />
              <text className="bad" y={23}>
                dropped
              </text>
            </g>
          )}
        </g>
      ))}
      {range(2, SPAN_SECONDS, 3)
        .filter((at) => sendsHeartbeats || (isLooping ? at % seconds < 3 : at < 3 || at > seconds))
        .map((at) => (
          <circle key={at} className="good" cx={xOf(at)} cy={77} r={2} />
        ))}
      {range(MAILS_BEHIND).map((place) => (
        <MailMark
          key={place}
          x={xOf(seconds) + 12 + 16 * place}
          y={30}
          opacity={Number(!isLooping)}
          kind="bulk"
        />
      ))}
    </ModelFrame>
  );
}
