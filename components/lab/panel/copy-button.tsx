import { useState, type ReactNode } from 'react';
import { useIsHydrated } from '../../site/use-is-hydrated';
import styles from './panel.module.css';

/** For text that is also in the address bar, where the reader can take it if the browser refuses. */
export function CopyButton({
  label,
  getText,
}: {
  label: string;
  getText: () => string;
}): ReactNode {
  const [outcome, setOutcome] = useState<string | null>(null);
  const isHydrated = useIsHydrated();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(getText());
      setOutcome('Copied');
    } catch {
      setOutcome('See address bar');
    }
  }

  return (
    <button
      type="button"
      className={`button ${styles.copy}`}
      disabled={!isHydrated}
      onClick={() => void copy()}
      onBlur={() => setOutcome(null)}
    >
      <span aria-live="polite">{outcome ?? label}</span>
    </button>
  );
}
