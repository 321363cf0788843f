import { sum } from 'd3-array';
import type { ReactNode } from 'react';
import { capitalise, formatCount } from '@/lib/lab/format';
import type { LanesSettings } from '@/lib/lab/lanes/definition';
import { allBulkOf } from '@/lib/lab/lanes/state';
import { Urgent } from '../../lesson/kinds';
import { UnfairMark } from '../panel/fairness';
import styles from './design-row.module.css';
import { disturbanceOf, headlineOf } from './headline';
import { Queue } from './queue';
import type { ShownDesign } from './shown-design';

interface Props {
  shown: ShownDesign;
  settings: LanesSettings;
  fullLengthRecords: number;
  isPaused: boolean;
  isRecorded: boolean;
  isAtRest: boolean;
}

export function DesignRow({
  shown,
  settings,
  fullLengthRecords,
  isPaused,
  isRecorded,
  isAtRest,
}: Props): ReactNode {
  const { design, state } = shown;
  const headline = headlineOf(state, settings, isRecorded);
  const isDisturbed = state !== null && disturbanceOf(state) !== undefined;
  const urgentTopic = design.route({ clientId: settings.urgentClient }).topic;
  const bulkTopic = design.route({ clientId: settings.bulkClient }).topic;

  return (
    <div role="group" aria-label={design.title} className={styles.design}>
      <p className={styles.title}>
        <strong>{design.title}</strong>{' '}
        {isDisturbed ? <UnfairMark /> : <span>{design.summary}</span>}
      </p>
      <div className={styles.flow}>
        <p className={styles.producer}>
          <span>Producer</span>
        </p>
        {design.lanes.map((lane, laneIndex) => {
          const laneState = state?.lanes[laneIndex];
          const carriesUrgent = lane.topic === urgentTopic;
          const clusters = laneState?.partitions?.flatMap(({ urgentWaiting }) => urgentWaiting);
          const urgentWaiting = sum(clusters ?? [], ({ count }) => count);
          const { urgent, bulk } = settings.nouns;
          const carried = [lane.topic === bulkTopic && bulk, carriesUrgent && urgent].filter(
            Boolean,
          );
          const preview =
            lane.partitions > 1 ? '' : `${capitalise(carried.join(' and '))} will queue here`;
          return (
            <div key={lane.name} className={styles.lane}>
              <p className={styles.label}>
                <span>{lane.name}</span> <b>lag {formatCount(laneState?.lag)}</b>{' '}
                {urgentWaiting > 1 && <Urgent>{`${formatCount(urgentWaiting)} waiting`}</Urgent>}
              </p>
              <div className={styles.partitions} data-many={lane.partitions > 1}>
                {Array.from({ length: lane.partitions }, (_, partition) => (
                  <Queue
                    key={partition}
                    preview={isAtRest ? preview : null}
                    partition={laneState?.partitions?.[partition] ?? null}
                    fullLengthRecords={fullLengthRecords}
                    carriesBulk={
                      lane.topic === bulkTopic && Boolean(state && allBulkOf(state).written)
                    }
                    followedAhead={
                      carriesUrgent &&
                      state?.followed?.partition === partition &&
                      !state.followed.isSent
                        ? state.followed.aheadNow
                        : null
                    }
                  />
                ))}
              </div>
              <p className={styles.worker} data-paused={isPaused}>
                <span>{lane.partitions > 1 ? `${lane.partitions} workers` : 'Worker'}</span>{' '}
                <span key={String(isPaused)}>
                  {isPaused ? 'paused' : `max ${formatCount(lane.capacityPerSecond)}/s`}
                </span>
              </p>
            </div>
          );
        })}
      </div>
      <p className={styles.headline} data-disturbed={state?.followed?.disturbance !== undefined}>
        <span>{headline.subject}</span> <strong>{headline.figure}</strong>{' '}
        <span>{headline.note}</span>
      </p>
    </div>
  );
}
