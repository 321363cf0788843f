import { useRef, useState, type ReactNode } from 'react';
import type { RecallCard } from '@/lib/course/types';
import { changeAndFocus } from '../site/change-and-focus';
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

  function grade(isCorrect: boolean): void {
    submit({ isCorrect });
    changeAndFocus(root, 'button', () => setIsRevealed(false));
  }

  let prompt = 'Answer in your head, or aloud, first.';
  if (isGrading) prompt = 'Did you have it?';
  if (answer) prompt = answer.isCorrect ? 'You remembered this.' : 'You had not got this yet.';

  return (
    <div ref={root}>
      {(isRevealed || answer) && (
        <div
          tabIndex={-1}
          className={`stack ${styles.answer}`}
          dangerouslySetInnerHTML={{ __html: card.answerHtml }}
        />
      )}
      <div className={`row screen-only ${styles.footer}`}>
        <p role="status" className="secondary">
          {prompt}
        </p>
        {!isRevealed && !answer && (
          <button
            type="button"
            className="button"
            disabled={!isReady}
            onClick={() => changeAndFocus(root, '[tabindex]', () => setIsRevealed(true))}
          >
            Reveal answer
          </button>
        )}
        {isGrading && (
          <div className="row">
            <button type="button" className="button" onClick={() => grade(false)}>
              Not yet
            </button>
            <button type="button" className="button" onClick={() => grade(true)}>
              I remembered
            </button>
          </div>
        )}
        {answer && tryAgain && (
          <button
            type="button"
            className="button"
            onClick={() => changeAndFocus(root, 'button', tryAgain)}
          >
            Try again
          </button>
        )}
      </div>
    </div>
  );
}
