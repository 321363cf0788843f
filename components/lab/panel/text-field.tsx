import { useId, type ReactNode } from 'react';
import styles from './panel.module.css';

interface Props {
  label: string;
  text: string;
  placeholder?: string;
  error: string | null;
  onChange: (text: string) => void;
}

export function TextField({ label, text, placeholder, error, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        value={text}
        placeholder={placeholder}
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
