import { useCallback, useEffect, useState } from 'react';
import { siteUrl } from '@/lib/lab/site-url';

export interface Player<Recording = unknown> {
  /** Null unless one is open. */
  recording: Recording | null;
  position: number;
  isPlaying: boolean;
  hasFailed: boolean;
  open: (recordingId: string) => void;
  close: () => void;
  setPlaying: (isPlaying: boolean) => void;
  seek: (position: number) => void;
}

/**
 * Plays a recording at its own pace. Nothing is fetched until the reader asks.
 *
 * @param gapMsAfter how long a position stays on show, or null for the last
 */
export function usePlayer<Recording>(
  gapMsAfter: (recording: Recording, position: number) => number | null,
): Player<Recording> {
  const [recording, setRecording] = useState<Recording | null>(null);
  const [position, setPosition] = useState(0);
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const [hasFailed, setHasFailed] = useState(false);
  const gapMs = recording === null ? null : gapMsAfter(recording, position);
  const isPlaying = wantsToPlay && gapMs !== null;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => setPosition(position + 1), gapMs);
    return () => clearTimeout(timer);
  }, [isPlaying, gapMs, position]);

  async function open(recordingId: string): Promise<void> {
    const response = await fetch(siteUrl(`/recordings/${recordingId}.json`));
    setRecording((await response.json()) as Recording);
    setPosition(0);
    setWantsToPlay(true);
    setHasFailed(false);
  }

  return {
    recording,
    position,
    isPlaying,
    hasFailed,
    open: (recordingId) => void open(recordingId).catch(() => setHasFailed(true)),
    close: useCallback(() => setRecording(null), []),
    setPlaying(isWanted) {
      if (isWanted && gapMs === null) setPosition(0);
      setWantsToPlay(isWanted);
    },
    seek(position) {
      setPosition(position);
      setWantsToPlay(false);
    },
  };
}
