'use client';

import type { ReactNode } from 'react';
import type { Card } from '@/lib/course/types';
import { ChoiceOptions } from './choice-options';
import { PrintedAnswer } from './printed-answer';
import styles from './quiz.module.css';
import { RecallAnswer } from './recall-answer';
import { useStoredAttempt, type Attempt } from './use-answer';

export function QuizCard({ card, attempt }: { card: Card; attempt: Attempt }): ReactNode {
  const questionId = `${card.id}-question`;
  return (
    <div
      id={card.id}
      role="group"
      aria-labelledby={questionId}
      tabIndex={-1}
      className={`card ${styles.card}`}
    >
      <p className="eyebrow">{card.kind === 'choice' ? 'Choose one' : 'Recall, then reveal'}</p>
      <div
        id={questionId}
        className={styles.question}
        dangerouslySetInnerHTML={{ __html: card.questionHtml }}
      />
      {card.kind === 'choice' ? (
        <ChoiceOptions card={card} {...attempt} />
      ) : (
        <RecallAnswer card={card} {...attempt} />
      )}
      {!attempt.answer && <PrintedAnswer card={card} />}
    </div>
  );
}

export function LessonCard({ card }: { card: Card }): ReactNode {
  return <QuizCard card={card} attempt={useStoredAttempt(card.id)} />;
}
