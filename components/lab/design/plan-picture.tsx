import type { ReactNode } from 'react';
import { range } from 'd3-array';
import { lanesOf, quotaParts, type PlannedLane } from '@/lib/planner/estimate';
import { spellQuota } from '@/lib/planner/fields';
import type { Plan } from '@/lib/planner/plan';
import { formatApproximately as about, formatCount, plural } from '@/lib/lab/format';
import { Bulk, Urgent } from '../../lesson/kinds';
import styles from './plan.module.css';

const MOST_DRAWN = { partitions: 24, workers: 4, sends: 32 };
const KIND_OF = { 'High lane': 'urgent', 'Normal lane': 'bulk', 'Shared topic': 'both' };

function marks(count: number, most: number): ReactNode {
  return range(Math.min(count, most)).map((index) => <i key={index} />);
}

function LaneName({ name }: PlannedLane): ReactNode {
  if (name === 'High lane') return <Urgent>{name}</Urgent>;
  return name === 'Normal lane' ? <Bulk>{name}</Bulk> : <strong>{name}</strong>;
}

function grownIn({ name, partitions }: PlannedLane, { demand }: Plan): string {
  const today = name === 'High lane' ? null : demand.existingPartitions;
  return today !== null && today < partitions ? `, up from ${formatCount(today)}` : '';
}

function QuotaBar({ plan }: { plan: Plan }): ReactNode {
  const { asked: demand, quota, design } = plan;
  if (!quota) {
    return (
      <p className={styles.provider}>
        <strong>The provider</strong>{' '}
        {demand.quotaPerSecond === null ? 'sets no quota' : `allows ${spellQuota(demand)}`}
        {plan.parts > 1 ? `, so queue the burst in ${formatCount(plan.parts)} parts` : ''}
      </p>
    );
  }
  const { urgent, bulk, reserve } = quotaParts(demand, quota);
  const parts = [
    design === 'one-topic'
      ? { kind: 'both', name: 'shared', perSecond: urgent }
      : { kind: 'urgent', name: 'urgent', perSecond: urgent },
    { kind: 'bulk', name: 'bulk', perSecond: bulk },
    { kind: 'reserve', name: 'in reserve', perSecond: reserve },
  ].filter(({ perSecond }) => perSecond > 0);
  return (
    <div className={styles.provider}>
      <p>
        <strong>The quota</strong> of {spellQuota(demand)}
        {design === 'two-lanes' && '. Bulk takes what urgent leaves'}
      </p>
      <div className={styles.quota} aria-hidden>
        {parts.map(({ kind, perSecond }) => (
          <i
            key={kind}
            data-kind={kind}
            style={{ flexGrow: (100 * perSecond) / quota.usedPerSecond }}
          />
        ))}
      </div>
      <p className={styles.shares}>
        {parts.map(({ kind, name, perSecond }) => (
          <span key={kind} data-kind={kind}>{`${about(perSecond)}/s ${name} `}</span>
        ))}
      </p>
    </div>
  );
}

/** Mail flows down the picture: through its lane's partitions and the workers to the provider. */
export function PlanPicture({ plan }: { plan: Plan }): ReactNode {
  const lanes = lanesOf(plan);
  const sends = lanes.map(({ name, sendsAtOnce }) =>
    plural(sendsAtOnce, lanes.length > 1 ? `${KIND_OF[name]} send` : 'send'),
  );
  return (
    <figure aria-label="The design" className={styles.picture}>
      <div className={styles.columns}>
        {lanes.map((lane) => (
          <div key={lane.name} data-kind={KIND_OF[lane.name]} className={styles.lane}>
            <p>
              <LaneName {...lane} />{' '}
              <span>{plural(lane.partitions, 'partition') + grownIn(lane, plan)}</span>
            </p>
            <div className={styles.partitions} aria-hidden>
              {marks(lane.partitions, MOST_DRAWN.partitions)}
            </div>
          </div>
        ))}
      </div>
      <div className={styles.workers}>
        <p>
          <strong>{plural(plan.workers, 'worker')}</strong>
          {`${plan.workers > 1 ? ', each' : ''} with ${sends.join(' and ')} at once`}
        </p>
        {range(Math.min(plan.workers, MOST_DRAWN.workers)).map((worker) => (
          <div key={worker} className={`${styles.columns} ${styles.worker}`} aria-hidden>
            {lanes.map(({ name, sendsAtOnce }) => (
              <div key={name} data-kind={KIND_OF[name]}>
                {marks(sendsAtOnce, MOST_DRAWN.sends)}
              </div>
            ))}
          </div>
        ))}
        {plan.workers > MOST_DRAWN.workers && (
          <p aria-hidden>{`and ${formatCount(plan.workers - MOST_DRAWN.workers)} more`}</p>
        )}
      </div>
      <QuotaBar plan={plan} />
    </figure>
  );
}
