import { useMemo, type ReactNode } from 'react';
import type { Demand } from '@/lib/planner/demand';
import { alternativesTo } from '@/lib/planner/nearest';
import { ActionButton } from '../panel/action-button';
import styles from './design.module.css';

const ALTERNATIVES_SHOWN = 3;

export interface Adoptable {
  demand: Demand;
  onAdopt: (demand: Demand) => void;
}

export function Alternatives({ demand, onAdopt }: Adoptable): ReactNode {
  const alternatives = useMemo(() => alternativesTo(demand), [demand]);
  return (
    <ul className={styles.alternatives}>
      {alternatives.slice(0, ALTERNATIVES_SHOWN).map(({ change, demand }, index) => (
        <li key={change}>
          <span>
            {index === 0 ? 'The nearest that can be met with margin has' : 'Or'}{' '}
            <strong>{change}</strong>.
          </span>
          <ActionButton subject={change} onPress={() => onAdopt(demand)}>
            Use this
          </ActionButton>
        </li>
      ))}
    </ul>
  );
}
