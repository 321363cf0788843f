import { create } from 'zustand';
import type { NewEvent } from './events';
import { acknowledgeSetAside, PROGRESS_KEY, syncWithStorage, type Synced } from './storage';

/** Empty while a page is rendered on the server, and until `followStorage` has run. */
export const useProgress = create<Synced>(() => ({ events: [], trouble: null }));

function sync(added: Synced['events'] = []): void {
  const before = useProgress.getState();
  const { events, trouble } = syncWithStorage(() => localStorage, [...before.events, ...added]);
  // The log only grows, so the same length means the same log, and nothing to redraw.
  const isUnchanged = events.length === before.events.length;
  useProgress.setState({ events: isUnchanged ? before.events : events, trouble });
}

export function record(event: NewEvent): void {
  // `randomUUID` is missing on plain HTTP away from localhost.
  const id = crypto.getRandomValues(new BigUint64Array(1)).join();
  // A clock that was set back must not file a new answer before an old one.
  const atMs = Math.max(Date.now(), (useProgress.getState().events.at(-1)?.atMs ?? 0) + 1);
  sync([{ ...event, id, atMs }]);
}

/** Loads the log and keeps it in step with other tabs. Returns a function that stops that. */
export function followStorage(): () => void {
  const onStorage = ({ key, newValue }: StorageEvent): void => {
    if (key === PROGRESS_KEY && newValue !== null) sync();
  };
  sync();
  addEventListener('storage', onStorage);
  return () => removeEventListener('storage', onStorage);
}

export function dismissTrouble(): void {
  if (useProgress.getState().trouble?.kind === 'set-aside') acknowledgeSetAside(localStorage);
  useProgress.setState({ trouble: null });
}
