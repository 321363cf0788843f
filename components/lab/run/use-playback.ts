import { useEffect, useMemo, useState } from 'react';
import type { Frame } from '@/lib/lab/frame';
import type { Recording } from '@/lib/lab/recording';
import { siteUrl } from '@/lib/lab/site-url';
import { HISTORY_MS } from './run-session';

export interface Playback<Of = unknown, State = unknown> {
  /** Null unless one is open. */
  recording: Recording<Of, State> | null;
  index: number;
  /** The frames of the last minute, up to the one on show. */
  history: Frame<State>[];
  isPlaying: boolean;
  hasFailed: boolean;
  /** Null if the lab has no recording. */
  open: (() => void) | null;
  close: () => void;
  setPlaying: (isPlaying: boolean) => void;
  seek: (index: number) => void;
}

/** Plays a lab's recording at its own pace. Nothing is fetched until the reader asks. */
export function usePlayback<Of, State>(recordingId: string | null): Playback<Of, State> {
  const [recording, setRecording] = useState<Recording<Of, State> | null>(null);
  const [index, setIndex] = useState(0);
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const [hasFailed, setHasFailed] = useState(false);
  const [frame, next] = recording?.frames.slice(index, index + 2) ?? [];
  const gapMs = wantsToPlay && frame && next ? next.elapsedMs - frame.elapsedMs : null;

  useEffect(() => {
    if (gapMs === null) return;
    const timer = setTimeout(() => setIndex(index + 1), gapMs);
    return () => clearTimeout(timer);
  }, [gapMs, index]);

  const history = useMemo(
    () =>
      (recording?.frames.slice(0, index + 1) ?? []).filter(
        ({ elapsedMs }) => (frame?.elapsedMs ?? 0) - elapsedMs <= HISTORY_MS,
      ),
    [recording, index, frame],
  );

  async function open(): Promise<void> {
    const response = await fetch(siteUrl(`/recordings/${recordingId}.json`));
    setRecording((await response.json()) as Recording<Of, State>);
    setIndex(0);
    setWantsToPlay(true);
    setHasFailed(false);
  }

  return {
    recording,
    index,
    history,
    hasFailed,
    isPlaying: gapMs !== null,
    open: recordingId ? () => void open().catch(() => setHasFailed(true)) : null,
    close: () => setRecording(null),
    setPlaying(isPlaying) {
      if (isPlaying && !next) setIndex(0);
      setWantsToPlay(isPlaying);
    },
    seek(index) {
      setIndex(index);
      setWantsToPlay(false);
    },
  };
}
