import { useState } from 'react';
import { lastAnswer } from '@/lib/review/progress';
import { record, useProgress } from '@/lib/review/store';
import { useIsHydrated } from '../site/use-is-hydrated';

export interface Answer {
  isCorrect: boolean;
  /** The text of the chosen option, for a choice card. */
  choice?: string;
}

/** One go at a card. Whoever shows the card decides what becomes of the answer. */
export interface Attempt {
  /** False in the exported page, where a press would do nothing. */
  isReady: boolean;
  answer: Answer | undefined;
  submit: (answer: Answer) => void;
  tryAgain?: () => void;
}

/** Shows the stored answer, unless the reader has asked to try again since. */
export function useStoredAttempt(cardId: string): Attempt {
  const stored = useProgress(({ events }) => lastAnswer(events, cardId));
  const [retriedId, setRetriedId] = useState<string>();
  return {
    isReady: useIsHydrated(),
    answer: stored?.id === retriedId ? undefined : stored,
    submit: (answer) => record({ type: 'answer', cardId, ...answer }),
    tryAgain: () => setRetriedId(stored?.id),
  };
}
