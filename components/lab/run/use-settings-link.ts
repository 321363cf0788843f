import { useEffect, useState, useSyncExternalStore } from 'react';

const never = (): (() => void) => () => undefined;

interface Linking<Settings> {
  toQuery: (settings: Settings) => string;
  fromQuery: (
    query: string,
    defaults: Settings,
  ) => { settings: Settings } | { error: string } | null;
  /** Null for a lab that takes no link. */
  defaults: Settings | null;
  current: () => Settings;
  /** Gets the settings that the page was opened with, or the defaults if its link cannot be followed. */
  onLinked: (settings: Settings) => void;
}

interface Link<Settings> {
  /** Why the link that opened this page could not be followed. */
  error: string | null;
  /** Makes the page's address reproduce these settings, and returns it. */
  show: (settings: Settings) => string;
}

/** Keeps a lab's settings in the page's address. */
export function useSettingsLink<Settings>(
  anchorId: string,
  { toQuery, fromQuery, defaults, current, onLinked }: Linking<Settings>,
): Link<Settings> {
  const [openedWith] = useState(() => (typeof location === 'undefined' ? '' : location.search));
  const query = useSyncExternalStore(
    never,
    () => location.search,
    () => '',
  );
  const [follow] = useState(() => () => {
    if (!defaults) return;
    const [linked, kept] = [fromQuery(openedWith, defaults), toQuery(current())];
    const settings = linked && 'settings' in linked ? linked.settings : defaults;
    // After a reload the link matches the run that is being picked up again.
    if (toQuery(settings) === kept) return;
    if (linked) onLinked(settings);
    // The tab has kept settings of its own, which an address that is copied must not lose.
    else history.replaceState(null, '', kept + location.hash);
  });
  useEffect(follow, [follow]);

  const linked = defaults && fromQuery(query, defaults);
  return {
    error: linked && 'error' in linked ? linked.error : null,
    show(settings) {
      history.replaceState(null, '', `${toQuery(settings)}#${anchorId}`);
      return location.href;
    },
  };
}
