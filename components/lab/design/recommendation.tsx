import { createElement, memo, useMemo, type ReactNode } from 'react';
import { headlineOf, marginOf } from '@/lib/planner/advice';
import { drainMs } from '@/lib/planner/estimate';
import type { Obstacle } from '@/lib/planner/obstacle';
import { isTight, type Plan } from '@/lib/planner/plan';
import { rejectedRival } from '@/lib/planner/rejected';
import { formatSpan } from '@/lib/lab/format';
import { Fold } from '../panel/fold';
import type { Adoptable } from './alternatives';
import styles from './design.module.css';
import { LoadCurve } from './load-curve';
import { Loaded, NO_ANSWER } from '../../site/loaded';
import { PlanPicture } from './plan-picture';
import planStyles from './plan.module.css';
import type { NamedPlan } from './reasons';

const loadAlternatives = (): Promise<typeof import('./alternatives')> => import('./alternatives');
const loadReasons = (): Promise<typeof import('./reasons')> => import('./reasons');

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

function Alternatives(props: Adoptable): ReactNode {
  return <Loaded load={loadAlternatives}>{(module) => <module.Alternatives {...props} />}</Loaded>;
}

/** Memoised, because each frame of a run renders the page again. */
const PlanFigures = memo(function PlanFigures({ plan }: { plan: Plan }): ReactNode {
  return (
    <div className={planStyles.figures}>
      <PlanPicture plan={plan} />
      <LoadCurve plan={plan} />
    </div>
  );
});

export function Recommendation({
  plan,
  isDeadlineSetAside,
  onAdopt,
}: Pick<Adoptable, 'onAdopt'> & { plan: Plan; isDeadlineSetAside: boolean }): ReactNode {
  const rival = useMemo(() => rejectedRival(plan), [plan]);
  return (
    <>
      <Verdict headline={headlineOf(plan)}>
        <p>{`Why not ${rival.option.toLowerCase()}? ${rival.reason}`}</p>
        <p>{isTight(plan) ? <strong>{marginOf(plan)}</strong> : marginOf(plan)}</p>
        {isDeadlineSetAside && (
          <p>
            <strong>{`The example’s time to clear a burst does not fit your traffic, so it is left out. ${plan.parts > 1 ? 'Each part' : 'Your burst'} takes up to ${formatSpan(drainMs(plan))}. Enter a time if you have promised one.`}</strong>
          </p>
        )}
        {isTight(plan) && <Alternatives demand={plan.asked} onAdopt={onAdopt} />}
      </Verdict>
      <PlanFigures plan={plan} />
    </>
  );
}

export function Reasons(props: NamedPlan): ReactNode {
  const folded = (part: 'Decisions' | 'Rollout'): ReactNode => (
    <Loaded load={loadReasons}>{(reasons) => createElement(reasons[part], props)}</Loaded>
  );
  return (
    <>
      <Fold title="Each decision, with its arithmetic">{folded('Decisions')}</Fold>
      <Fold title="How to roll it out, and back">{folded('Rollout')}</Fold>
    </>
  );
}

export function NoPlan({
  obstacle,
  ...adoptable
}: Adoptable & { obstacle: Obstacle | 'failed' | null }): ReactNode {
  if (obstacle === null || obstacle === 'failed')
    return <Verdict headline="No design yet">{obstacle && NO_ANSWER}</Verdict>;
  return (
    <Verdict
      headline={
        obstacle.isCertain ? 'This demand is impossible' : 'No design is sure to meet this demand'
      }
    >
      <p>{obstacle.reason}</p>
      <Alternatives {...adoptable} />
    </Verdict>
  );
}
