import type { ReactNode } from 'react';
import { decisionsFor } from '@/lib/planner/decisions';
import type { Names } from '@/lib/planner/names';
import type { Plan } from '@/lib/planner/plan';
import { rolloutOf, type Step } from '@/lib/planner/rollout';
import styles from './design.module.css';

export interface NamedPlan {
  plan: Plan;
  names: Names;
}

export function Decisions({ plan, names }: NamedPlan): ReactNode {
  return (
    <dl className={styles.decisions}>
      {decisionsFor(plan, names).map(({ subject, choice, arithmetic }) => (
        <div key={subject}>
          <dt>{subject}</dt>
          <dd>
            <strong>{choice}</strong>
          </dd>
          <dd>{arithmetic}</dd>
        </div>
      ))}
    </dl>
  );
}

function Steps({ title, steps }: { title: string; steps: Step[] }): ReactNode {
  return (
    <div>
      <strong>{title}</strong>
      <ol>
        {steps.map((step, index) => (
          <li key={index}>
            {step.map((piece, place) =>
              typeof piece === 'string' ? piece : <code key={place}>{piece.verbatim}</code>,
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Rollout({ plan, names }: NamedPlan): ReactNode {
  const { out, back } = rolloutOf(plan, names);
  return (
    <div className={styles.rollout}>
      <Steps title="To roll out" steps={out} />
      <Steps title="To roll back" steps={back} />
    </div>
  );
}
