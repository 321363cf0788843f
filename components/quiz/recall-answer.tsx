import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { RecallCard } from '@/lib/course/types';
import styles from './quiz.module.css';
import type { Attempt } from './use-answer';

export function RecallAnswer({
  card,
  isReady,
  answer,
  submit,
  tryAgain,
}: { card: RecallCard } & Attempt): ReactNode {
  const [isRevealed, setIsRevealed] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const isGrading = isRevealed && !answer;

  /** Each step removes the button that was pressed, so focus is handed on to what follows. */
  function step(change: () => void, focusOn: string): void {
    flushSync(change);
    root.current?.querySelector<HTMLElement>(focusOn)?.focus();
  }

  function grade(isCorrect: boolean): void {
    submit({ isCorrect });
    step(() => setIsRevealed(false), 'button');
  }

  let prompt = 'Answer in your head, or aloud, first.';
  if (isGrading) prompt = 'Did you have it?';
  if (answer) prompt = answer.isCorrect ? 'You remembered this.' : 'You had not got this yet.';

  return (
    <div ref={root}>
      {(isRevealed || answer) && (
        <div
          tabIndex={-1}
          className={styles.answer}
          dangerouslySetInnerHTML={{ __html: card.answerHtml }}
        />
      )}
      <div className={styles.footer}>
        <p role="status">{prompt}</p>
        {!isRevealed && !answer && (
          <button
            type="button"
            className="button"
            disabled={!isReady}
            onClick={() => step(() => setIsRevealed(true), '[tabindex]')}
          >
            Reveal answer
          </button>
        )}
        {isGrading && (
          <div className={styles.grades}>
            <button type="button" className="button" onClick={() => grade(false)}>
              Not yet
            </button>
            <button type="button" className="button" onClick={() => grade(true)}>
              I remembered
            </button>
          </div>
        )}
        {answer && tryAgain && (
          <button type="button" className="button" onClick={() => step(tryAgain, 'button')}>
            Try again
          </button>
        )}
      </div>
    </div>
  );
}
