import type { CSSProperties, ReactNode } from 'react';
import { WIDTH, type SliderProps } from './frame';
import styles from './model.module.css';

interface Props extends SliderProps {
  /** Where its least and its greatest value lie in the picture above. */
  fromX: number;
  toX: number;
  /** Travels beside the cursor, where there are several. */
  name?: string;
}

/** A cursor to drag along the picture.  */
export function Rail({ label, name, text, fromX, toX, onChange, ...range }: Props): ReactNode {
  const share = (range.value - range.min) / (range.max - range.min);
  const span = {
    '--at': `${(100 * (fromX + share * (toX - fromX))) / WIDTH}cqw`,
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
        aria-valuetext={text}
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
