import { useState, type ReactNode } from 'react';
import { useIsHydrated } from '../../site/use-is-hydrated';
import { ActionButton } from './action-button';
import styles from './panel.module.css';

interface Props {
  label: string;
  subject?: string;
  getText: () => string;
  /** Offers the text in another way if the browser refuses, and returns a few words that say how. */
  onRefused?: () => string;
}

export function CopyButton({ label, subject, getText, onRefused }: Props): ReactNode {
  const [outcome, setOutcome] = useState<string | null>(null);
  const isHydrated = useIsHydrated();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(getText());
      setOutcome('Copied');
    } catch {
      setOutcome(onRefused?.() ?? 'See address bar');
    }
  }

  return (
    <ActionButton
      className={styles.copy}
      subject={subject}
      disabled={!isHydrated}
      onPress={() => void copy()}
      onBlur={() => setOutcome(null)}
    >
      <span aria-live="polite">{outcome ?? label}</span>
    </ActionButton>
  );
}
