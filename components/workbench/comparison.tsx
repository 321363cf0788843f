import type { ReactNode } from 'react';
import { agreeing, formatCount, plural } from '@/lib/lab/format';
import type { Partitioner, Placement } from '@/lib/workbench/placement';
import { ActionButton } from '../lab/panel/action-button';
import { KeyText } from './key-text';
import { describeHash } from './settings';
import { partitionsIn, percent } from './wording';
import styles from './workbench.module.css';

interface Props {
  placement: Placement;
  chosen: Partitioner;
  onAdopt: (partitioner: Partitioner) => void;
}

const describe = ({ hash, partitions }: Partitioner): string =>
  `${describeHash(hash)} with ${plural(partitions, 'partition')}`;

function Difference({ placement, chosen, onAdopt }: Props): ReactNode {
  const { keyCount, strayCount, splitCount, firstSplit, fit } = placement;
  if (firstSplit) {
    return (
      <>
        <KeyText text={firstSplit.key} /> is in {partitionsIn(firstSplit.partitions)}, which no hash
        would do.{' '}
        {splitCount > 1 && `${plural(splitCount - 1, 'more key is', 'more keys are')} split too. `}
        Such a key’s records have no order. Either the topic gained partitions between them, or
        producers hash or serialise the key differently, or one ignores the key and picks the
        partition itself.
      </>
    );
  }
  const seen = `${formatCount(strayCount)} of ${plural(keyCount, 'key')} ${agreeing(strayCount, 'is', 'are')} not where ${describe(chosen)} would put ${agreeing(strayCount, 'it', 'them')}.`;
  if (!fit)
    return `${seen} No other hash or partition count here fits them all. The producer may write other bytes (see Key bytes) or have a partitioner of its own, or the topic may have grown while these were written.`;
  const cause = [
    fit.hash !== chosen.hash && 'another hash',
    fit.partitions !== chosen.partitions && 'another partition count',
  ]
    .filter(Boolean)
    .join(' and ');
  return (
    <>
      {seen}{' '}
      {fit.couldBeChance
        ? `The cause may be ${cause}: ${describe(fit)} fits. But these keys are too few, or in too few partitions, to rule out chance.`
        : `The cause is ${cause}: ${describe(fit)} fits every key.`}{' '}
      <ActionButton onPress={() => onAdopt(fit)}>Use these settings</ActionButton>
    </>
  );
}

/** Compares the partitions that the input names with those that were predicted. */
export function Comparison(props: Props): ReactNode {
  const { keyCount, strayCount, busiest, highestPartition } = props.placement;
  if (keyCount === 0) return null;
  return (
    <p className={styles.comparison} data-differs={strayCount > 0}>
      <b>{strayCount > 0 ? 'Not as predicted:' : 'As predicted:'}</b>{' '}
      {strayCount > 0 ? (
        <Difference {...props} />
      ) : (
        `${agreeing(keyCount, 'the one key', 'every key')} is where ${describe(props.chosen)} puts it.`
      )}
      <span>
        {highestPartition >= props.chosen.partitions &&
          `The topic has at least ${formatCount(highestPartition + 1)} partitions. `}
        In your input the busiest is partition {busiest.partition}, with {percent(busiest.share, 1)}{' '}
        of the records. The figures and the chart below are the prediction.
      </span>
    </p>
  );
}
