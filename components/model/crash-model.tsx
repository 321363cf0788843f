import type { ReactNode } from 'react';
import { COMMIT_FIRST, fateAfterCrash, SEND_FIRST } from '@/lib/lab/models/crash';
import { useToggle } from './controls';
import { ModelFrame } from './frame';
import { useRail } from './rail';
import { At, Box } from './shapes';

const MOMENTS = ['before either step', 'between the two steps', 'after both steps'];
const ORDERS = [
  { name: 'Commit first', steps: COMMIT_FIRST },
  { name: 'Send first', steps: SEND_FIRST },
];
const WORDS: Partial<Record<string, string>> = {
  sent: 'sent once',
  lost: 'lost',
  duplicated: 'sent twice',
};
const xOf = (stepsDone: number): number => 82 + 96 * stepsDone;

export function CrashModel(): ReactNode {
  const [stepsDone, rail] = useRail('When the worker dies', {
    initial: 1,
    min: 0,
    max: 2,
    xOf,
    format: (steps) => MOMENTS[steps] ?? '',
  });
  const [hasKey, toggle] = useToggle('Let the provider drop repeats');
  const fates = ORDERS.map(({ steps }) => fateAfterCrash(steps, stepsDone, hasKey));
  const [first = '', second = ''] = fates.map((fate) => WORDS[fate]);
  return (
    <ModelFrame
      title="drag the crash"
      height={100}
      caption={`The worker dies ${MOMENTS[stepsDone]}, and the next starts from the last commit. If it commits first, the mail is ${first}. If it sends first, the mail is ${second}.`}
      rails={rail}
      controls={toggle}
    >
      {ORDERS.map(({ name, steps }, row) => (
        <g key={name} transform={`translate(0 ${34 + 42 * row})`}>
          <text className="start" y={4}>
            {name}
          </text>
          <path className="wire" d={`M${xOf(0)} 0H${xOf(2)}`} />
          {steps.map((step, index) => (
            <g key={step} transform={`translate(${xOf(index + 0.5)} 0)`}>
              <Box className={index < stepsDone ? '' : 'box'} width={64} height={26} rx={6} />
              <text className={index < stepsDone ? 'inverse' : 'note'} y={4}>
                {step}
              </text>
            </g>
          ))}
          <text className={`strong start ${fates[row] === 'sent' ? 'good' : 'bad'}`} x={287} y={5}>
            {WORDS[fates[row] ?? '']}
          </text>
        </g>
      ))}
      <At x={xOf(stepsDone)}>
        <text className="bad" y={9}>
          crash
        </text>
        <path className="curve bad" d="M0 14V100" />
      </At>
    </ModelFrame>
  );
}
