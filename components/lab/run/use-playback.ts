import { useMemo } from 'react';
import type { Frame } from '@/lib/lab/frame';
import type { Recording } from '@/lib/lab/recording';
import { HISTORY_MS } from './run-session';
import { usePlayer, type Player } from './use-player';

export interface Playback<Of = unknown, State = unknown> extends Player<Recording<Of, State>> {
  /** The frames of the last minute, up to the one on show. */
  history: Frame<State>[];
}

/** Plays a lab's recording, frame by frame. */
export function usePlayback<Of, State>(): Playback<Of, State> {
  const player = usePlayer<Recording<Of, State>>(({ frames }, position) => {
    const [frame, next] = frames.slice(position, position + 2);
    return frame && next ? next.elapsedMs - frame.elapsedMs : null;
  });
  const { recording, position } = player;
  const history = useMemo(() => {
    const shown = recording?.frames.slice(0, position + 1) ?? [];
    const nowMs = shown.at(-1)?.elapsedMs ?? 0;
    return shown.filter(({ elapsedMs }) => nowMs - elapsedMs <= HISTORY_MS);
  }, [recording, position]);
  return { ...player, history };
}
