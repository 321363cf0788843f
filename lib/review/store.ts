import { create } from 'zustand';
import type { NewEvent, ProgressEvent } from './events';
import { mergeLogs } from './log';
import { eventsInForce, timeFor } from './progress';
import { acknowledgeSetAside, PROGRESS_KEY, syncWithStorage, type Trouble } from './storage';

interface Progress {
  /** Everything that is stored. */
  log: ProgressEvent[];
  /** The part of it that no reset hides. */
  events: ProgressEvent[];
  trouble: Trouble | null;
  /** False while a page is rendered on the server, and until `followStorage` has run. */
  isLoaded: boolean;
}

export const useProgress = create<Progress>(() => ({
  log: [],
  events: [],
  trouble: null,
  isLoaded: false,
}));

/** Merges events into the log, and returns how many of them were new. */
export function mergeIn(added: ProgressEvent[] = []): number {
  const before = useProgress.getState().log;
  const { events: log, trouble } = syncWithStorage(() => localStorage, mergeLogs(added, before));
  // The log only grows, so the same length means the same log, and nothing to redraw.
  const change = log.length > before.length && { log, events: eventsInForce(log) };
  useProgress.setState({ ...change, trouble, isLoaded: true });
  return log.length - before.length;
}

export function record(event: NewEvent): void {
  // `randomUUID` is missing on plain HTTP away from localhost.
  const id = crypto.getRandomValues(new BigUint64Array(1)).join();
  mergeIn([{ ...event, id, atMs: timeFor(event, useProgress.getState().log, Date.now()) }]);
}

/** Loads the log and keeps it in step with other tabs. Returns a function that stops that. */
export function followStorage(): () => void {
  const onStorage = ({ key, newValue }: StorageEvent): void => {
    if (key === PROGRESS_KEY && newValue !== null) mergeIn();
  };
  mergeIn();
  addEventListener('storage', onStorage);
  return () => removeEventListener('storage', onStorage);
}

export function dismissTrouble(): void {
  if (useProgress.getState().trouble?.kind === 'set-aside') acknowledgeSetAside(localStorage);
  useProgress.setState({ trouble: null });
}
