import { FRAME_INTERVAL_MS, isOver, type Frame } from '@/lib/lab/frame';
import { siteUrl } from '@/lib/lab/site-url';
import { Refused, requestJson } from './api';
import { StreamClaim } from './stream-claims';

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
 * A browser allows six connections to a site across all its tabs. So a hidden tab holds none, and
 * only the newest few panels stream; the others ask for each frame.
 */
export function followRun<State>(runId: string, listener: StreamListener<State>): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  let source: EventSource | null = null;
  const claim = new StreamClaim(poll);
  let timer: ReturnType<typeof setTimeout> | undefined;

  function next(step: () => void, delayMs: number): void {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(step, delayMs);
  }

  function hangUp(): void {
    source?.close();
    source = null;
    claim.release();
    clearTimeout(timer);
  }

  function stop(): void {
    stopping.abort();
    hangUp();
    claim.close();
  }

  function stream(): void {
    hangUp();
    source = new EventSource(siteUrl(`/api/runs/${runId}/frames`));
    source.onmessage = ({ data }: MessageEvent<string>) => {
      receive(JSON.parse(data) as Frame<State>);
      if (document.hidden) poll();
      else next(onSilence, STALE_AFTER_MS);
    };
    source.onerror = recover;
    claim.take();
    next(onSilence, STALE_AFTER_MS);
  }

  /** Unlike a stream, a plain request also tells a run that is gone from a server that is. */
  function poll(): void {
    hangUp();
    next(() => listener.onConnection('stale'), STALE_AFTER_MS);
    requestJson<Frame<State>>('GET', `runs/${runId}/frames/newest`).then(
      (frame) => {
        receive(frame);
        if (source) return;
        if (document.hidden) next(poll, HIDDEN_CHECK_IN_MS);
        else next(claim.hasRoom ? stream : poll, FRAME_INTERVAL_MS);
      },
      (error: unknown) => {
        if (signal.aborted) return;
        if (!(error instanceof Refused && error.status === 404)) return recover();
        listener.onGone();
        stop();
      },
    );
  }

  function receive(frame: Frame<State>): void {
    if (signal.aborted) return;
    listener.onFrame(frame);
    if (isOver(frame.phase)) stop();
    else listener.onConnection(document.hidden ? 'stale' : 'open');
  }

  function onSilence(): void {
    listener.onConnection('stale');
    next(recover, GIVE_UP_AFTER_MS);
  }

  function recover(): void {
    hangUp();
    listener.onConnection('reconnecting');
    next(poll, RECONNECT_MS);
  }

  document.addEventListener('visibilitychange', () => document.hidden || stream(), { signal });
  addEventListener('pagehide', hangUp, { signal });
  stream();
  return stop;
}
