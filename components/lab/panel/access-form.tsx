import { useState, type ReactNode, type SubmitEvent } from 'react';
import { explainFailure, request } from '../run/api';
import styles from './panel.module.css';
import { TextField } from './text-field';

export function AccessForm({ onAdmitted }: { onAdmitted: () => void }): ReactNode {
  const [code, setCode] = useState('');
  const [error, setError] = useState<string | null>(null);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    request('POST', 'access', { code }).then(onAdmitted, (failure: unknown) =>
      setError(explainFailure(failure)),
    );
  }

  return (
    <form className={styles.access} onSubmit={submit}>
      <TextField label="Access code" text={code} error={error} onChange={setCode} />
      <button className="button primary">Unlock</button>
    </form>
  );
}
