import { useId, type ReactNode } from 'react';
import styles from './panel.module.css';

interface Props {
  label: string;
  text: string;
  error: string | null;
  onChange: (text: string) => void;
}

/** A text field, so that it can take `50k` or `2 min`. */
export function QuantityField({ label, text, error, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        value={text}
        maxLength={30}
        autoComplete="off"
        aria-invalid={error !== null}
        aria-describedby={`${id}-error`}
        onChange={({ target }) => onChange(target.value)}
      />
      <p id={`${id}-error`} className={styles.fieldError} aria-live="polite">
        {error}
      </p>
    </div>
  );
}
