'use client';

import { min, shuffle } from 'd3-array';
import { useRef, useState, type ReactNode } from 'react';
import type { ReviewCard } from '@/lib/course/outline';
import { plural } from '@/lib/lab/format';
import { dueAmong } from '@/lib/review/schedule';
import { nextCard } from '@/lib/review/sitting';
import { record, useProgress } from '@/lib/review/store';
import { ActionButton } from '../lab/panel/action-button';
import { QuizCard } from '../quiz/quiz-card';
import type { Answer } from '../quiz/use-answer';
import { changeAndFocus } from '../site/change-and-focus';
import { NothingDue } from './nothing-due';
import styles from './review.module.css';
import { useNeverShrinks } from './stillness';
import { useSchedule } from './use-schedule';
import { Link } from '../site/link';

const PRACTICE_CARDS = 10;

export function Sitting({ cards }: { cards: ReviewCard[] }): ReactNode {
  const isLoaded = useProgress((progress) => progress.isLoaded);
  const { dueAtMs, nowMs } = useSchedule();
  const [shown, setShown] = useState<ReviewCard[]>([]);
  /** An answer changes what is due, so its card is held on screen until the reader moves on. */
  const [answered, setAnswered] = useState<{ answer: Answer; wasPractice: boolean } | null>(null);
  const [practice, setPractice] = useState<ReviewCard[]>([]);
  /** So that a card which falls due meanwhile does not replace the one being read. */
  const [held, setHeld] = useState<ReviewCard>();
  const root = useRef<HTMLDivElement>(null);
  useNeverShrinks(root);

  const isPractice = answered?.wasPractice ?? practice.length > 0;
  const waiting = isPractice ? practice : dueAmong(cards, dueAtMs, nowMs);
  const current = answered || (held && waiting.includes(held)) ? held : nextCard(waiting, shown);
  if (current !== held) setHeld(current);

  function submit(card: ReviewCard, answer: Answer): void {
    changeAndFocus(root, '.primary', () => {
      if (!isPractice) record({ type: 'answer', cardId: card.id, ...answer });
      else if (answer.isCorrect) setPractice(practice.filter((other) => other !== card));
      setAnswered({ answer, wasPractice: isPractice });
    });
  }

  function moveOn(card: ReviewCard): void {
    changeAndFocus(root, '[tabindex]', () => {
      setShown([...shown, card]);
      setAnswered(null);
      setHeld(undefined);
    });
  }

  function practise(): void {
    const met = cards.filter(({ id }) => dueAtMs.has(id));
    const picked = shuffle(met.length > 0 ? met : [...cards]).slice(0, PRACTICE_CARDS);
    changeAndFocus(root, '[tabindex]', () => (setShown([]), setPractice(picked)));
  }

  const left = plural(waiting.length, 'card');
  return (
    <div ref={root} className={styles.sitting}>
      <p role="status" className={`secondary ${styles.count}`}>
        {current && (isPractice ? `Practice, which is not saved: ${left} to go` : `${left} due`)}
      </p>
      {isLoaded && !current && (
        <NothingDue
          nowMs={nowMs}
          nextDueAtMs={min(cards, ({ id }) => dueAtMs.get(id))}
          onPractise={practise}
        />
      )}
      {current && (
        <QuizCard
          key={`${shown.length} ${current.id}`}
          card={current.card}
          attempt={{
            isReady: true,
            answer: answered?.answer,
            submit: (answer) => submit(current, answer),
          }}
        />
      )}
      {answered && current && (
        <div className={`secondary ${styles.onwards}`}>
          <p>
            {answered.answer.isCorrect ? 'From ' : 'This one will come back in a moment. Reread '}
            <Link href={current.passage.href}>{current.passage.title}</Link>
          </p>
          <ActionButton className="primary" onPress={() => moveOn(current)}>
            Next
          </ActionButton>
        </div>
      )}
    </div>
  );
}
