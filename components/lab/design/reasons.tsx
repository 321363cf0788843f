import type { ReactNode } from 'react';
import { decisionsFor } from '@/lib/planner/decisions';
import type { Names } from '@/lib/planner/names';
import type { Plan } from '@/lib/planner/plan';
import { rolloutOf, type Step } from '@/lib/planner/rollout';
import { DataTable } from '../panel/data-table';
import styles from './design.module.css';

export interface NamedPlan {
  plan: Plan;
  names: Names;
}

export function Decisions({ plan, names }: NamedPlan): ReactNode {
  const rows = decisionsFor(plan, names).map(({ subject, choice, arithmetic }) => ({
    heading: subject,
    cells: [<strong key="choice">{choice}</strong>, arithmetic],
  }));
  return (
    <div className={styles.decisions}>
      <DataTable
        caption="Each decision"
        columns={['Decision', 'Choice', 'Arithmetic']}
        rows={rows}
      />
    </div>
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
