import type { ReactNode } from 'react';
import type { Card } from '@/lib/course/types';
import { useIsPrinting } from '../site/use-is-printing';
import styles from './quiz.module.css';

function answerHtmlOf(card: Card): string {
  if (card.kind === 'recall') return card.answerHtml;
  const right = card.options.find(({ isCorrect }) => isCorrect);
  return `<p><strong>${right?.html}</strong></p>${right?.explanationHtml}`;
}

/** Paper has no button to press, so a printed card carries its answer. */
export function PrintedAnswer({ card }: { card: Card }): ReactNode {
  return (
    useIsPrinting() && (
      <div className={`stack ${styles.answer} ${styles.printedAnswer}`}>
        <p className="eyebrow">Answer</p>
        <div dangerouslySetInnerHTML={{ __html: answerHtmlOf(card) }} />
      </div>
    )
  );
}
