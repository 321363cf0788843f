'use client';

import { useEffect, type ReactNode } from 'react';
import type { Trouble } from '@/lib/review/storage';
import { dismissTrouble, followStorage, useProgress } from '@/lib/review/store';
import styles from './site-frame.module.css';

function explain(trouble: Trouble): string {
  switch (trouble.kind) {
    case 'set-aside':
      return `Some of your saved progress could not be read. It is kept aside, unchanged, in this browser’s storage as ${trouble.key}. New answers are saved as usual.`;
    case 'newer':
      return 'Your saved progress comes from a newer version of the course, so it is left untouched. Until you update, new answers last only while this page is open.';
    case 'cannot-save':
      return 'This browser’s storage is full or blocked. The lesson works, but new answers last only while this page is open.';
  }
}

/** Loads the reader's progress, and says so when anything about it is amiss. */
export function ProgressKeeper(): ReactNode {
  const trouble = useProgress((progress) => progress.trouble);
  useEffect(() => followStorage(), []);
  if (!trouble) return null;
  return (
    <div role="alert" className={styles.trouble}>
      <p>{explain(trouble)}</p>
      {trouble.kind === 'set-aside' && (
        <a
          className="button"
          download="kafka-lanes-unreadable-progress.txt"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(trouble.text.replace(/\p{Surrogate}/gu, '\uFFFD'))}`}
        >
          Download the copy
        </a>
      )}
      <button type="button" className="button" onClick={dismissTrouble}>
        Dismiss
      </button>
    </div>
  );
}
