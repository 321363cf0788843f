import { useCallback, useEffect, useState } from 'react';
import type { CheckRecording } from '@/lib/check/report';
import { siteUrl } from '@/lib/lab/site-url';

const FRAME_MS = 100;

export interface Replay {
  /** Null unless one is open. */
  recording: CheckRecording | null;
  atMs: number;
  isPlaying: boolean;
  hasFailed: boolean;
  open: (recordingId: string) => void;
  close: () => void;
  setPlaying: (isPlaying: boolean) => void;
  seek: (atMs: number) => void;
}

/** Plays a recorded check at its own pace. Nothing is fetched until the reader asks. */
export function useReplay(): Replay {
  const [recording, setRecording] = useState<CheckRecording | null>(null);
  const [atMs, setAtMs] = useState(0);
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const [hasFailed, setHasFailed] = useState(false);
  const isAtEnd = atMs >= (recording?.report.elapsedMs ?? 0);
  const isPlaying = wantsToPlay && !isAtEnd;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => setAtMs((before) => before + FRAME_MS), FRAME_MS);
    return () => clearInterval(timer);
  }, [isPlaying]);

  async function open(recordingId: string): Promise<void> {
    const response = await fetch(siteUrl(`/recordings/${recordingId}.json`));
    setRecording((await response.json()) as CheckRecording);
    setAtMs(0);
    setWantsToPlay(true);
    setHasFailed(false);
  }

  return {
    recording,
    atMs,
    isPlaying,
    hasFailed,
    open: (recordingId) => void open(recordingId).catch(() => setHasFailed(true)),
    close: useCallback(() => setRecording(null), []),
    setPlaying(isWanted) {
      if (isWanted && isAtEnd) setAtMs(0);
      setWantsToPlay(isWanted);
    },
    seek(toMs) {
      setAtMs(toMs);
      setWantsToPlay(false);
    },
  };
}
