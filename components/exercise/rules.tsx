import type { ReactNode } from 'react';
import { CLOCKS } from '@/lib/check/clocks';
import { CONTRACT_RULES, EXERCISES, type ExerciseName } from '@/lib/check/exercises';
import { RULES, type RuleId } from '@/lib/check/rules';
import { Table } from '../lesson/table';
import styles from './exercise.module.css';

function RuleList({ ids }: { ids: RuleId[] }): ReactNode {
  return (
    <ul>
      {ids.map((id) => (
        <li key={id}>{RULES[id].text}</li>
      ))}
    </ul>
  );
}

/** Every rule that an exercise can fail on. Those of a stage are folded, apart from the first's. */
export function Rules({ name }: { name: ExerciseName }): ReactNode {
  const { stages = [], rules } = EXERCISES[name];
  const listed = [...stages.flatMap((stage) => stage.rules), ...rules];
  const folds = [
    ...stages.map((stage, index) => ({
      title: `From stage ${index + 1}: ${stage.title}`,
      ids: stage.rules,
    })),
    {
      title: stages.length > 0 ? 'In every stage' : 'In every exercise',
      ids: [
        ...(stages.length > 0 ? rules : []),
        ...CONTRACT_RULES.filter((id) => !listed.includes(id)),
      ],
    },
  ];
  return (
    <>
      {stages.length === 0 && <RuleList ids={rules} />}
      {folds
        .filter(({ ids }) => ids.length > 0)
        .map(({ title, ids }, index) => (
          <details key={title} className={styles.fold} open={index === 0 && stages.length > 0}>
            <summary>{title}</summary>
            <div className="stack">
              <RuleList ids={ids} />
            </div>
          </details>
        ))}
    </>
  );
}

export function Clocks(): ReactNode {
  return (
    <Table>
      <thead>
        <tr>
          <th>What</th>
          <th>Time</th>
          <th>Exercises</th>
        </tr>
      </thead>
      <tbody>
        {CLOCKS.map(({ what, time, exercises }) => (
          <tr key={what}>
            <td>{what}</td>
            <td>{time.replace(' ', '\u00a0')}</td>
            <td>{exercises.join(', ') || 'All'}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
