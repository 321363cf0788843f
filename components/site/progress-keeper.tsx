'use client';

import { useEffect, useState, type ReactNode } from 'react';
import { troublesWith } from '@/lib/review/keeping';
import { acknowledge, acknowledged } from '@/lib/review/storage';
import { followProgress, useProgress } from '@/lib/review/store';
import styles from './site-frame.module.css';
import { Link } from './link';

function TroubleNotice(): ReactNode {
  const progress = useProgress();
  const [dismissed, setDismissed] = useState(() => acknowledged(() => localStorage));
  const troubles = troublesWith(progress).filter(({ text }) => !dismissed.includes(text));
  if (troubles.length === 0) return null;

  function dismiss(): void {
    setDismissed([...dismissed, ...troubles.map(({ text }) => text)]);
    const harmless = troubles.filter(({ isSaving }) => isSaving).map(({ text }) => text);
    acknowledge(() => localStorage, harmless);
  }

  return (
    <div role="alert" className={`card floating row ${styles.trouble}`}>
      {troubles.map(({ text }) => (
        <p key={text}>{text}</p>
      ))}
      {progress.storageTrouble?.kind === 'set-aside' && (
        <Link
          className="button"
          download="kafka-lanes-unreadable-progress.txt"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(progress.storageTrouble.text.replace(/\p{Surrogate}/gu, '\uFFFD'))}`}
        >
          Download the copy
        </Link>
      )}
      <button type="button" className="button" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  );
}

/** Loads the reader's progress, says where it lives, and says so when anything about it is amiss. */
export function ProgressKeeper(): ReactNode {
  const isLoaded = useProgress((progress) => progress.isLoaded);
  const file = useProgress((progress) => progress.file);
  useEffect(() => followProgress(), []);
  return (
    <>
      <p style={{ visibility: file === undefined ? 'hidden' : undefined }}>
        <Link href="/review#transfer">Your progress</Link>{' '}
        {file ? 'stays in a file on this computer.' : 'stays in this browser.'}
      </p>
      {isLoaded && <TroubleNotice />}
    </>
  );
}
