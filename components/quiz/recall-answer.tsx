import { useRef, useState, type ReactNode } from 'react';
import type { RecallCard } from '@/lib/course/types';
import { ActionButton } from '../lab/panel/action-button';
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
          <ActionButton
            disabled={!isReady}
            onPress={() => changeAndFocus(root, '[tabindex]', () => setIsRevealed(true))}
          >
            Reveal answer
          </ActionButton>
        )}
        {isGrading && (
          <div className="row">
            <ActionButton onPress={() => grade(false)}>Not yet</ActionButton>
            <ActionButton onPress={() => grade(true)}>I remembered</ActionButton>
          </div>
        )}
        {answer && tryAgain && (
          <ActionButton onPress={() => changeAndFocus(root, 'button', tryAgain)}>
            Try again
          </ActionButton>
        )}
      </div>
    </div>
  );
}
