import type { ReactNode } from 'react';
import { useIsHydrated } from '../../site/use-is-hydrated';
import styles from './panel.module.css';

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly Value[];
  format: (value: Value) => string;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { label, value, format, onChange } = props;
  const options = props.options.includes(value) ? props.options : [value, ...props.options];
  return (
    <label className={styles.field}>
      <span>{label}</span>
      <select
        value={value}
        onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {format(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Settings that a run is started with, and that are therefore locked while it lasts. */
export function Settings({
  isLocked,
  children,
}: {
  isLocked: boolean;
  children: ReactNode;
}): ReactNode {
  const isHydrated = useIsHydrated();
  return (
    <fieldset
      className={styles.settings}
      disabled={isLocked || !isHydrated}
      aria-label="Settings for the next run"
    >
      {children}
    </fieldset>
  );
}
