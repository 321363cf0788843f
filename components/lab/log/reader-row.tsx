import type { ReactNode } from 'react';
import { findLate } from '@/lib/lab/late';
import type { ReaderName } from '@/lib/lab/log/state';
import type { ActionOf } from '@/lib/lab/scenario';
import { ActionButton } from '../panel/action-button';
import { Switch } from '../panel/switch';
import styles from './log.module.css';

const TAPE_SLOTS = 15;

interface Props {
  name: ReaderName;
  read: number[];
  isReading: boolean;
  act: (action: ActionOf<'log'>) => void;
}

export function ReaderRow({ name, read, isReading, act }: Props): ReactNode {
  const late = findLate(read);
  const tape = read
    .map((index, at) => ({ number: index + 1, isLate: late[at] }))
    .slice(-TAPE_SLOTS);
  return (
    <div role="group" aria-label={`The ${name}`} className={styles.reader}>
      <div className={styles.readerControls}>
        <p>
          <b aria-hidden className={styles.cursor} data-reader={name}>
            {name[0]?.toUpperCase()}
          </b>
          {name}
        </p>
        <Switch isOn={isReading} onChange={(on) => act({ type: 'read', reader: name, on })}>
          Reading
        </Switch>
        <ActionButton onPress={() => act({ type: 'rewind', reader: name })}>Rewind</ActionButton>
      </div>
      <div>
        <p className={styles.tapeLabel}>
          {`Read ${read.length}, in this order; ${late.filter(Boolean).length} late (underlined)`}
        </p>
        <ol className={styles.tape}>
          {tape.map(({ number, isLate }, slot) => (
            <li key={`${slot} ${number}`} data-late={isLate}>
              {number}
              {isLate && <span className="visually-hidden"> late</span>}
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
