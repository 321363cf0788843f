import { useState } from 'react';
import type { EventOf } from '@/lib/review/events';
import { lastAnswer } from '@/lib/review/progress';
import { useProgress } from '@/lib/review/store';

interface CardAnswer {
  /** The stored answer, unless the reader has asked to try again since. */
  answer: EventOf<'answer'> | undefined;
  tryAgain: () => void;
}

export function useAnswer(cardId: string): CardAnswer {
  const stored = useProgress(({ events }) => lastAnswer(events, cardId));
  const [putAwayId, setPutAwayId] = useState<string>();
  return {
    answer: stored?.id === putAwayId ? undefined : stored,
    tryAgain: () => setPutAwayId(stored?.id),
  };
}
