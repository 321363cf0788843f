import type { ReactNode } from 'react';
import { formatCount, plural } from '@/lib/lab/format';
import type { Placement } from '@/lib/workbench/placement';
import type { KeyRow, Spread, SpreadChoices } from '@/lib/workbench/spread';
import { KeyText } from './key-text';
import { partitionsIn, percent } from './wording';
import styles from './workbench.module.css';

/** A partition with this many even shares needs explaining, even when no one key is to blame. */
const CROWDED_SHARES = 1.5;

function whyNoneIsHot({ loads, recordCount, hasKeyOverShare }: Spread): string {
  if (loads.length === 1) return 'with one partition, every record goes to it.';
  if (hasKeyOverShare)
    return `none stands out. But there are too few keys to level ${formatCount(loads.length)} partitions, so even an ordinary one exceeds an even share.`;
  const largest = Math.max(...loads);
  return largest > (CROWDED_SHARES * recordCount) / loads.length
    ? `none exceeds an even share by itself. Partition ${loads.indexOf(largest)} is busy because several keys meet there.`
    : 'none both stands out and exceeds an even share by itself.';
}

/** Where the input says where a key's records were, that counts for more than a prediction. */
function whereIs(row: KeyRow, { hash }: SpreadChoices): string {
  const { seenIn } = row;
  if (seenIn.length === 0) return `all in partition ${row[hash]}`;
  return `${seenIn.length === 1 ? 'all in' : 'in'} ${partitionsIn(seenIn)} in your input`;
}

function fateOfKeyless({ keyCount, keylessCount }: Spread, seenIn: number[]): string {
  const chart = keyCount > 0 ? ' The chart gives each partition an even share of them.' : '';
  if (seenIn.length === 0)
    return `They are not hashed: the producer picks their partitions, and keeps no order among them.${chart}`;
  if (seenIn.length > 1 || keylessCount === 1)
    return `The producer chose ${partitionsIn(seenIn)} for ${keylessCount === 1 ? 'it' : 'them'}.${chart}`;
  const fresh =
    'a new producer for each send: one that deals records in turn starts again at partition 0 each time';
  const sticky = 'a sticky producer, such as Java’s, which keeps a short burst together';
  const causes = seenIn[0] === 0 ? `${fresh}. Another is ${sticky}` : sticky;
  return `All are in ${partitionsIn(seenIn)}, so they were not spread. If the topic has other partitions, the usual cause is ${causes}. A key that is the text “null” prints like no key, and is hashed to one partition too.${chart}`;
}

export interface VerdictProps {
  spread: Spread;
  choices: SpreadChoices;
  placement: Placement | null;
}

/** What the figures mean, in sentences. */
export function Verdict({ spread, choices, placement }: VerdictProps): ReactNode {
  const { recordCount, hotKeys, hotKeyCount, keylessCount, emptyKeyRecordCount, paddedCount } =
    spread;
  const { partitions, newPartitions } = choices;
  const comeOnce = spread.keyCount === recordCount - keylessCount;
  const share = (count: number): string =>
    `${plural(count, 'record')} (${percent(count, recordCount)})`;
  return (
    <ul className={`plain stack ${styles.warnings}`}>
      {hotKeys.map((row, rank) => (
        <li key={rank}>
          <strong>Hot key:</strong> <KeyText text={row.key} /> is {percent(row.count, recordCount)}{' '}
          of the records, {whereIs(row, choices)}.
        </li>
      ))}
      {hotKeyCount > hotKeys.length && (
        <li>And {plural(hotKeyCount - hotKeys.length, 'more hot key')}.</li>
      )}
      {hotKeyCount === 0 && spread.keyCount > 0 && (
        <li>
          {comeOnce
            ? 'Each key comes once. If each row is a record, none of them is hot. If this is a list of distinct keys, it cannot show a hot one: add a count to each.'
            : `No key is hot: ${whyNoneIsHot(spread)}`}
        </li>
      )}
      {emptyKeyRecordCount > 0 && (
        <li>
          <strong>Empty key:</strong> {share(emptyKeyRecordCount)}. Java, KafkaJS and sarama hash it
          like any other key. librdkafka takes it for no key, and spreads it.
        </li>
      )}
      {keylessCount > 0 && (
        <li>
          <strong>No key:</strong> {share(keylessCount)}.{' '}
          {fateOfKeyless(spread, placement?.keylessPartitions ?? [])}
        </li>
      )}
      {paddedCount > 0 && (
        <li>
          <strong>Outer whitespace</strong> is part of {plural(paddedCount, 'key')}, and changes the
          hash.
        </li>
      )}
      {newPartitions < partitions && (
        <li>A topic cannot shrink. {formatCount(newPartitions)} would need a new topic.</li>
      )}
    </ul>
  );
}
