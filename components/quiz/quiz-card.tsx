import type { ReactNode } from 'react';
import type { Card } from '@/lib/course/types';
import { ChoiceOptions } from './choice-options';
import styles from './quiz.module.css';
import { RecallAnswer } from './recall-answer';

export function QuizCard({ card }: { card: Card }): ReactNode {
  const questionId = `${card.id}-question`;
  return (
    <div id={card.id} role="group" aria-labelledby={questionId} className={styles.card}>
      <p className="eyebrow">{card.kind === 'choice' ? 'Choose one' : 'Recall, then reveal'}</p>
      <div
        id={questionId}
        className={styles.question}
        dangerouslySetInnerHTML={{ __html: card.questionHtml }}
      />
      {card.kind === 'choice' ? <ChoiceOptions card={card} /> : <RecallAnswer card={card} />}
    </div>
  );
}
