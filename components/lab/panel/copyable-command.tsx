import { useRef, useState, type ReactNode } from 'react';
import type { CheckCommand } from '@/lib/lab/frame';
import styles from './panel.module.css';

export function CopyableCommand({ command, purpose }: CheckCommand): ReactNode {
  const text = useRef<HTMLPreElement>(null);
  const [label, setLabel] = useState('Copy');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(command);
      setLabel('Copied');
    } catch {
      // The browser refused; a selection leaves the reader one key press from the same result.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      setLabel('Selected');
    }
  }

  return (
    <div className={styles.command}>
      <pre ref={text}>{command}</pre>
      <button
        type="button"
        className="button"
        onClick={() => void copy()}
        onBlur={() => setLabel('Copy')}
      >
        <span aria-live="polite">{label}</span>
        <span className="visually-hidden"> command: {purpose}</span>
      </button>
    </div>
  );
}
