import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { MAX_STEPS, STEPS, type Step } from '@/lib/lab/rollout/state';
import { Select, Settings } from '../panel/choices';

export const STEP_NAMES: Record<Step, string> = {
  'start-from-beginning': 'Start at earliest',
  'start-at-latest': 'Start at latest',
  route: 'Route to lane',
  'write-both': 'Write to both',
  'new-group': 'Rename old group',
  'route-back': 'Route back',
  stop: 'Stop the lane',
};

interface Props {
  steps: Step[];
  isLocked: boolean;
  onChange: (steps: Step[]) => void;
}

export function StepPicker({ steps, isLocked, onChange }: Props): ReactNode {
  const chosen = range(MAX_STEPS).map((index): Step | 'none' => steps[index] ?? 'none');
  return (
    <Settings isLocked={isLocked} label="The steps, in order">
      {chosen.map((value, index) => (
        <Select<Step | 'none'>
          key={index}
          label={`Step ${index + 1}`}
          value={value}
          options={[...STEPS, 'none']}
          format={(step) => (step === 'none' ? 'Nothing' : STEP_NAMES[step])}
          onChange={(next) =>
            onChange(
              chosen
                .map((step, at) => (at === index ? next : step))
                .filter((step) => step !== 'none'),
            )
          }
        />
      ))}
    </Settings>
  );
}
