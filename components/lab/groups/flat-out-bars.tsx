import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { formatRate, plural } from '@/lib/lab/format';
import type { Frame } from '@/lib/lab/frame';
import { flatOutMeasurement, MAX_WORKERS, WORKER_PER_SECOND } from '@/lib/lab/groups/state';
import { UnfairMark } from '../panel/fairness';
import styles from './groups.module.css';

export function FlatOutBars({
  perSecondByWorkers,
  measurements = {},
}: {
  measurements?: Frame['measurements'];
  perSecondByWorkers: Record<number, number>;
}): ReactNode {
  return (
    <div className={styles.flatOut}>
      <p>Throughput when flat out</p>
      <dl>
        {range(1, MAX_WORKERS + 1).map((count) => (
          <div key={count}>
            <dt>{plural(count, 'worker')}</dt>
            <dd>
              <b>{formatRate(perSecondByWorkers[count])}</b>
              {measurements[flatOutMeasurement(count)]?.isDisturbed ? (
                <UnfairMark />
              ) : (
                <i
                  style={{
                    scale: `${(perSecondByWorkers[count] ?? 0) / (4 * WORKER_PER_SECOND)} 1`,
                  }}
                />
              )}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
