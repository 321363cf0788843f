import { useId, type ReactNode } from 'react';
import { useIsHydrated } from '../../site/use-is-hydrated';
import styles from './panel.module.css';

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly Value[];
  format: (value: Value) => string;
  error?: string;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { label, value, format, error, onChange } = props;
  const id = useId();
  // A choice made before the page's script has run would show, and change nothing.
  const isHydrated = useIsHydrated();
  const options = props.options.includes(value) ? props.options : [value, ...props.options];
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        disabled={!isHydrated}
        aria-invalid={error !== undefined}
        aria-describedby={`${id}-error`}
        value={value}
        onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {format(option)}
          </option>
        ))}
      </select>
      <p id={`${id}-error`} className={styles.fieldError} aria-live="polite">
        {error}
      </p>
    </div>
  );
}

/** Settings that a run is started with, and that are therefore locked while it lasts. */
export function Settings({
  isLocked,
  label = 'Settings for the next run',
  children,
}: {
  label?: string;
  isLocked: boolean;
  children: ReactNode;
}): ReactNode {
  const isHydrated = useIsHydrated();
  return (
    <fieldset className={styles.settings} disabled={isLocked || !isHydrated} aria-label={label}>
      {children}
    </fieldset>
  );
}
