import { useEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { explainFailure, request } from '../run/api';
import { TextField } from './choices';
import styles from './panel.module.css';

/** It appears in answer to Start lab, so it takes the focus and comes into view. */
export function AccessForm({ onAdmitted }: { onAdmitted: () => void }): ReactNode {
  const [code, setCode] = useState('');
  const [error, setError] = useState<string | null>(null);
  const form = useRef<HTMLFormElement>(null);
  const isAsking = useRef(false);

  function showField(): void {
    form.current?.querySelector('input')?.focus({ preventScroll: true });
    form.current?.scrollIntoView({ block: 'nearest' });
  }
  useEffect(showField, []);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (isAsking.current) return;
    isAsking.current = true;
    setError(null);
    request('POST', 'access', { code }).then(onAdmitted, (failure: unknown) => {
      isAsking.current = false;
      setError(explainFailure(failure));
      showField();
    });
  }

  function type(text: string): void {
    setCode(text);
    setError(null);
  }

  return (
    <form ref={form} className={styles.access} onSubmit={submit}>
      <TextField label="Access code" value={code} error={error} onChange={type} />
      <button className="button primary">Unlock</button>
    </form>
  );
}
