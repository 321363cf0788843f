'use client';

import { useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { SearchIndex } from '@/lib/course/search-documents';
import { siteUrl } from '@/lib/lab/site-url';
import { useIsHydrated } from '../site/use-is-hydrated';
import type { Hit } from './hit';
import { HitText } from './hit-text';
import styles from './search.module.css';
import { useShortcut } from './use-shortcut';
import { Link } from '../site/link';

type Finder = { find: (query: string) => Hit[] } | 'loading' | 'failed';

async function loadFinder(): Promise<Finder> {
  const [{ createFinder }, response] = await Promise.all([
    import('./finder'),
    fetch(siteUrl('/search.json')),
  ]);
  return { find: createFinder((await response.json()) as SearchIndex) };
}

function statusOf(finder: Finder, query: string, hits: Hit[]): string {
  if (finder === 'failed') return 'The search index did not load. Close this and try again.';
  if (query.trim() === '')
    return 'Type a word, a setting or an error. Arrow keys choose, and Enter opens.';
  if (finder === 'loading') return 'Loading…';
  if (hits.length === 0) return 'Nothing in the course matches that.';
  const nearCount = hits.filter(({ isNear }) => isNear).length;
  if (nearCount === hits.length) return `No exact match. Near matches: ${nearCount}`;
  const results = `Results: ${hits.length - nearCount}`;
  return nearCount > 0 ? `${results}. Near matches: ${nearCount}` : results;
}

/** The box is part of every page, so that no keystroke is lost. The index comes on first use. */
export function Search(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [finder, setFinder] = useState<Finder>('loading');
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState(0);
  const hits = useMemo(
    () => (typeof finder === 'string' ? [] : finder.find(query)),
    [finder, query],
  );
  const close = (): void => dialog.current?.close();

  function open(): void {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.select();
    if (typeof finder === 'string') loadFinder().then(setFinder, () => setFinder('failed'));
  }

  useShortcut(open);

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
      <button
        type="button"
        className={styles.opener}
        title="Press /, Ctrl+K or ⌘K"
        aria-keyshortcuts="/ Control+K Meta+K"
        disabled={!useIsHydrated()}
        onClick={open}
      >
        Search
        <kbd aria-hidden>/</kbd>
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
            autoCapitalize="off"
            spellCheck={false}
            maxLength={200}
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
          {hits.map((hit, index) => (
            <Link
              key={index}
              id={`search-hit-${index}`}
              href={hit.href}
              role="option"
              aria-selected={index === chosen}
              onClick={close}
            >
              <HitText hit={hit} />
            </Link>
          ))}
        </div>
      </dialog>
    </>
  );
}
