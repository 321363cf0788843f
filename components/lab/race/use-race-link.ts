import { useEffect, useState, useSyncExternalStore } from 'react';
import type { RaceSettings } from '@/lib/lab/race/plan';
import { fromQuery, toQuery } from '@/lib/lab/race/link';

const never = (): (() => void) => () => undefined;

interface RaceLink {
  /** Why the link that opened this page could not be followed. */
  error: string | null;
  /** Makes the page's address reproduce these settings, and returns it. */
  show: (settings: RaceSettings) => string;
}

/**
 * Keeps a race's settings in the page's address. `onLinked` gets those that it was opened
 * with, or the defaults if its link cannot be followed.
 */
export function useRaceLink(
  labId: string,
  defaults: RaceSettings | null,
  onLinked: (settings: RaceSettings) => void,
): RaceLink {
  const [openedWith] = useState(() => (typeof location === 'undefined' ? '' : location.search));
  const query = useSyncExternalStore(
    never,
    () => location.search,
    () => '',
  );
  const [follow] = useState(() => () => {
    const linked = defaults && fromQuery(openedWith, defaults);
    if (linked) onLinked('settings' in linked ? linked.settings : defaults);
  });
  useEffect(follow, [follow]);

  const linked = defaults && fromQuery(query, defaults);
  return {
    error: linked && 'error' in linked ? linked.error : null,
    show(settings) {
      history.replaceState(null, '', `${toQuery(settings)}#${labId}`);
      return location.href;
    },
  };
}
