import { isOver, type Frame } from '@/lib/lab/frame';
import { Refused, requestJson } from './api';

const STALE_AFTER_MS = 2_000;
const GIVE_UP_AFTER_MS = 8_000;
const RECONNECT_MS = 1_000;
/** Well inside the minute for which a run outlives its stream. */
const HIDDEN_CHECK_IN_MS = 20_000;

export type Connection = 'open' | 'stale' | 'reconnecting';

export interface StreamListener<State> {
  onFrame(frame: Frame<State>): void;
  onConnection(connection: Connection): void;
  onGone(): void;
}

/**
 * Follows a run until it is over, or until the returned function is called.
 *
 * A browser allows six connections to a site across all its tabs, so a hidden tab holds none: it
 * looks in briefly now and then, which also keeps its run alive.
 */
export function followRun<State>(runId: string, listener: StreamListener<State>): () => void {
  const stopping = new AbortController();
  let source: EventSource | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function next(step: () => void, delayMs: number): void {
    clearTimeout(timer);
    if (!stopping.signal.aborted) timer = setTimeout(step, delayMs);
  }

  function stop(): void {
    stopping.abort();
    source?.close();
    clearTimeout(timer);
  }

  function open(): void {
    source?.close();
    source = new EventSource(`/api/runs/${runId}/frames`);
    source.onmessage = ({ data }: MessageEvent<string>) =>
      receive(JSON.parse(data) as Frame<State>);
    source.onerror = recover;
    next(onSilence, STALE_AFTER_MS);
  }

  function receive(frame: Frame<State>): void {
    listener.onFrame(frame);
    if (isOver(frame.phase)) return stop();
    listener.onConnection(document.hidden ? 'stale' : 'open');
    if (document.hidden) source?.close();
    next(document.hidden ? open : onSilence, document.hidden ? HIDDEN_CHECK_IN_MS : STALE_AFTER_MS);
  }

  function onSilence(): void {
    listener.onConnection('stale');
    next(recover, GIVE_UP_AFTER_MS);
  }

  /** EventSource hides the status of a failure, and never retries after one. A plain request tells. */
  function recover(): void {
    source?.close();
    clearTimeout(timer);
    listener.onConnection('reconnecting');
    requestJson('GET', `runs/${runId}`).then(
      () => next(open, RECONNECT_MS),
      (error: unknown) => {
        if (!(error instanceof Refused && error.status === 404)) return next(recover, RECONNECT_MS);
        if (!stopping.signal.aborted) listener.onGone();
        stop();
      },
    );
  }

  const reopenIfShown = (): void => (document.hidden ? undefined : open());
  document.addEventListener('visibilitychange', reopenIfShown, { signal: stopping.signal });
  open();
  return stop;
}
