import type { ReactNode } from 'react';
import { decisionsFor, headlineOf } from '@/lib/lab/design/advice';
import type { Demand } from '@/lib/lab/design/demand';
import type { Names } from '@/lib/lab/design/names';
import { alternativesTo, obstacleTo } from '@/lib/lab/design/nearest';
import type { Plan } from '@/lib/lab/design/plan';
import { rejectedOptions } from '@/lib/lab/design/rejected';
import { ActionButton } from '../panel/action-button';
import styles from './design.module.css';

const ALTERNATIVES_SHOWN = 3;

export function Verdict({
  headline,
  children,
}: {
  headline: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.verdict}>
      <h4 aria-live="polite">{headline}</h4>
      {children}
    </div>
  );
}

export function Recommendation({
  demand,
  plan,
  names,
}: {
  demand: Demand;
  plan: Plan;
  names: Names;
}): ReactNode {
  const [rival] = rejectedOptions(demand, plan);
  return (
    <>
      <Verdict headline={headlineOf(demand, plan)}>
        <p>{`Why not ${rival.option.toLowerCase()}? ${rival.reason}`}</p>
      </Verdict>
      <dl className={styles.decisions}>
        {decisionsFor(demand, plan, names).map(({ subject, choice, arithmetic }) => (
          <div key={subject}>
            <dt>{subject}</dt>
            <dd>
              <strong>{choice}</strong>
            </dd>
            <dd>{arithmetic}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Impossible({
  demand,
  onAdopt,
}: {
  demand: Demand;
  onAdopt: (demand: Demand) => void;
}): ReactNode {
  return (
    <Verdict headline="This demand is impossible">
      <p>{obstacleTo(demand).reason}</p>
      <ul className={styles.alternatives}>
        {alternativesTo(demand)
          .slice(0, ALTERNATIVES_SHOWN)
          .map(({ change, demand }, index) => (
            <li key={change}>
              <span>
                {index === 0 ? 'The nearest that can be met has' : 'Or'} <strong>{change}</strong>.
              </span>
              <ActionButton subject={change} onPress={() => onAdopt(demand)}>
                Use this
              </ActionButton>
            </li>
          ))}
      </ul>
    </Verdict>
  );
}
