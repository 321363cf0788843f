import { useState, type CSSProperties, type ReactNode } from 'react';
import type { Controlled, Range } from './controls';
import { WIDTH } from './frame';
import styles from './model.module.css';

interface Track extends Omit<Range, 'initial'> {
  /** Where a value lies in the picture above. */
  xOf: (value: number) => number;
}

interface Props extends Track {
  label: string;
  value: number;
  onChange: (value: number) => void;
  /** Travels beside the cursor, where there are several. */
  name?: string;
}

/** A cursor to drag along the picture. */
export function Rail({ label, name, format, xOf, onChange, ...range }: Props): ReactNode {
  const [fromX, toX] = [xOf(range.min), xOf(range.max)];
  const share = (range.value - range.min) / (range.max - range.min);
  const span = {
    '--at': `${(100 * xOf(range.value)) / WIDTH}cqw`,
    '--from': `${(100 * Math.min(fromX, toX)) / WIDTH}%`,
    '--length': `${(100 * Math.abs(toX - fromX)) / WIDTH}%`,
  } as CSSProperties;
  return (
    <div className={styles.rail} style={span}>
      <input
        type="range"
        dir={toX < fromX ? 'rtl' : undefined}
        {...range}
        aria-label={label}
        aria-valuetext={format?.(range.value)}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      {name && (
        <span aria-hidden data-is-far={share > 0.7}>
          {name}
        </span>
      )}
    </div>
  );
}

export function useRail(label: string, { initial, ...track }: Range & Track): Controlled<number> {
  const [value, setValue] = useState(initial);
  return [value, <Rail key={label} {...track} label={label} value={value} onChange={setValue} />];
}
