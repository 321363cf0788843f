'use client';

import { useState, type ReactNode } from 'react';
import { formatCount, plural } from '@/lib/lab/format';
import { MAX_IMPORT_MB, readImport } from '@/lib/review/import';
import { serialiseLog } from '@/lib/review/log';
import { mergeIn, useProgress } from '@/lib/review/store';
import { download } from '../site/download';
import styles from './review.module.css';

/** Unlike `file.text()`, this honours the byte-order mark of a file saved as UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error('unreadable'));
    reader.readAsText(file);
  });
}

async function importFile(file: File): Promise<string> {
  const refused = (cause: string): string =>
    `“${file.name}” was not imported, and nothing changed. ${cause}`;
  if (file.size > MAX_IMPORT_MB * 1e6)
    return refused(`It is too large: the limit is ${MAX_IMPORT_MB} MB.`);
  const read = await textOf(file).then(readImport, () => ({ error: 'It could not be read.' }));
  if ('error' in read) return refused(read.error);
  const added = mergeIn(read.events);
  const { trouble } = useProgress.getState();
  const isUnsaved = trouble && trouble.kind !== 'set-aside';
  const known = formatCount(Math.max(0, read.events.length - added));
  return `Imported ${plural(added, 'new event')}; ${known} were here already.${isUnsaved ? ' They could not be saved, and last only while this page is open.' : ''}`;
}

export function Transfer(): ReactNode {
  const isLoaded = useProgress((progress) => progress.isLoaded);
  const [outcome, setOutcome] = useState('');

  function exportAll(): void {
    download(
      'kafka-lanes-progress.json',
      'application/json',
      serialiseLog(useProgress.getState().log),
    );
  }

  return (
    <div className={styles.transfer}>
      <p>
        Progress is kept in this browser only. An import adds to what is here, so you can carry a
        file back and forth between devices.
      </p>
      <div>
        <button type="button" className="button" disabled={!isLoaded} onClick={exportAll}>
          Export progress
        </button>
        <label className={`button ${styles.file}`}>
          Import progress
          <input
            type="file"
            className="visually-hidden"
            disabled={!isLoaded}
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              if (file) void importFile(file).then(setOutcome);
              // So that the same file can be chosen again.
              target.value = '';
            }}
          />
        </label>
        <a className="button" href="/kafka-lanes-anki.txt" download>
          Export cards for Anki
        </a>
      </div>
      <p role="status">{outcome}</p>
    </div>
  );
}
