import { range } from 'd3-array';
import type { ReactNode } from 'react';
import {
  countFate,
  DESTINATIONS,
  NEWSLETTERS,
  RESETS_PER_STEP,
  type Destination,
  type Fate,
  type RolloutState,
  type Step,
} from '@/lib/lab/rollout/state';
import { Drawing, LogStrip, Mark, percent, type MarkProps, type Tone } from '../round/marks';
import { STEP_NAMES } from './step-picker';

export const FATE_MARKS: Record<Fate, MarkProps> = {
  waiting: { shape: 'diamond', tone: 'urgent' },
  sent: { shape: 'diamond', tone: 'good' },
  repeated: { shape: 'two-diamonds', tone: 'bad' },
  lost: { shape: 'cross' },
  stranded: { shape: 'diamond', tone: 'hollow' },
};

const NEWSLETTER_TONES: Record<Fate, Tone> = {
  waiting: 'bulk',
  sent: 'past',
  repeated: 'bad',
  lost: 'hollow',
  stranded: 'hollow',
};

const TRACKS = [
  { name: 'old', title: 'Old topic', y: 52 },
  { name: 'lane', title: 'New lane', y: 104 },
] as const;
const STEPS_Y = 142;
const LINE_PX = 13;

/** Where the resets will be written, for a lab at rest. */
function planOf(steps: Step[]): { writtenTo: Destination; mark: MarkProps }[] {
  return range(RESETS_PER_STEP * (steps.length + 1)).map((index) => {
    const taken = steps.slice(0, Math.floor(index / RESETS_PER_STEP));
    const writtenTo = taken.flatMap((step) => DESTINATIONS[step] ?? []).at(-1) ?? 'old';
    return { writtenTo, mark: { shape: 'diamond', tone: 'plan' } };
  });
}

interface Props {
  state: RolloutState | null;
  steps: Step[];
}

/** Each reset in the topic that it was written to, in order of writing, with the steps between. */
export function TopicsPicture({ state, steps }: Props): ReactNode {
  const resets =
    state?.resets.map(({ writtenTo, fate }) => ({ writtenTo, mark: FATE_MARKS[fate] })) ??
    planOf(steps);
  const slots = Math.max(resets.length, RESETS_PER_STEP * (steps.length + 1));
  const newsletters = range(NEWSLETTERS).map((index) => state?.newsletters[index] ?? 'waiting');
  const description = state
    ? `${countFate(state, 'sent')} mails were sent once, and ${countFate(state, 'waiting')} wait.`
    : `The steps: ${steps.map((step) => STEP_NAMES[step]).join('; ')}.`;

  return (
    <Drawing description={description} heightPx={STEPS_Y + 2 * LINE_PX}>
      <text y={9}>Newsletters in the old topic</text>
      <LogStrip tones={newsletters.map((fate) => NEWSLETTER_TONES[fate])} y={14} />
      {steps.map((step, index) => {
        const after = state?.takenAfter[index];
        const y = STEPS_Y + LINE_PX * (index % 2);
        return (
          <svg key={index} x={percent((after ?? RESETS_PER_STEP * (index + 1)) / slots)}>
            <line y1={TRACKS[0].y} y2={y} />
            <text
              data-tone={after === undefined ? undefined : 'ink'}
              y={y + 10}
              textAnchor="middle"
            >
              {index + 1}. {STEP_NAMES[step]}
            </text>
          </svg>
        );
      })}
      {TRACKS.map(({ name, title, y }) => (
        <g key={name}>
          <text y={y - 5}>{title}</text>
          <rect data-tone="track" y={y} width="100%" height={28} rx={4} />
          {resets.map(
            ({ writtenTo, mark }, index) =>
              (writtenTo === name || writtenTo === 'both') && (
                <Mark key={index} {...mark} x={percent((index + 0.5) / slots)} y={y + 14} />
              ),
          )}
        </g>
      ))}
    </Drawing>
  );
}
