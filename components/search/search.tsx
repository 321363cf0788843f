'use client';

import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { SearchDocument } from '@/lib/course/search-documents';
import { useIsHydrated } from '../site/use-is-hydrated';
import type { Hit } from './finder';
import styles from './search.module.css';

type Finder = { find: (query: string) => Hit[] } | 'loading' | 'failed';

async function loadFinder(): Promise<Finder> {
  const [{ createFinder }, response] = await Promise.all([
    import('./finder'),
    fetch('/search.json'),
  ]);
  return { find: createFinder((await response.json()) as SearchDocument[]) };
}

function statusOf(finder: Finder, query: string, hits: Hit[]): string {
  if (finder === 'failed') return 'The search index did not load. Close this and try again.';
  if (query.trim() === '') return 'Type a word. Arrow keys choose, and Enter opens.';
  if (finder === 'loading') return 'Loading…';
  return hits.length > 0 ? `Results: ${hits.length}` : 'Nothing in the course matches that.';
}

/** The box is part of every page, so that no keystroke is lost. The index comes on first use. */
export function Search(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [finder, setFinder] = useState<Finder>('loading');
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState(0);
  const hits = typeof finder === 'string' ? [] : finder.find(query);
  const close = (): void => dialog.current?.close();

  function open(): void {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.select();
    if (typeof finder === 'string') loadFinder().then(setFinder, () => setFinder('failed'));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: hits.length - 1, Enter: 0 }[event.key];
    if (step === undefined || hits.length === 0 || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const next = (chosen + step) % hits.length;
    const link = document.getElementById(`search-hit-${next}`);
    setChosen(next);
    if (event.key === 'Enter') link?.click();
    else link?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <>
      <button type="button" className={styles.opener} disabled={!useIsHydrated()} onClick={open}>
        Search
      </button>
      <dialog
        ref={dialog}
        aria-label="Find in the course"
        className={styles.dialog}
        onClick={({ target, currentTarget }) => target === currentTarget && close()}
      >
        <div className={styles.bar}>
          <input
            role="combobox"
            aria-label="Search"
            aria-expanded={hits.length > 0}
            aria-controls="search-hits"
            aria-activedescendant={hits.length > 0 ? `search-hit-${chosen}` : undefined}
            autoComplete="off"
            maxLength={100}
            value={query}
            onChange={({ target }) => (setQuery(target.value), setChosen(0))}
            onKeyDown={onKeyDown}
          />
          <button type="button" className="button" onClick={close}>
            Close
          </button>
          <p role="status">{statusOf(finder, query, hits)}</p>
        </div>
        <div
          id="search-hits"
          role="listbox"
          aria-label="Results"
          hidden={hits.length === 0}
          className={styles.hits}
        >
          {hits.map(({ id, title, place, snippet }, index) => (
            <a
              key={id}
              id={`search-hit-${index}`}
              href={id}
              role="option"
              aria-selected={index === chosen}
              onClick={close}
            >
              <strong>{title}</strong> <small>{place}</small>
              <span>
                {snippet.map((piece, at) => (at % 2 ? <mark key={at}>{piece}</mark> : piece))}
              </span>
            </a>
          ))}
        </div>
      </dialog>
    </>
  );
}
