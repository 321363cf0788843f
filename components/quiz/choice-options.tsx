import { shuffle } from 'd3-array';
import { useRef, useState, type ReactNode } from 'react';
import type { ChoiceCard, ChoiceOption } from '@/lib/course/types';
import { ActionButton } from '../lab/panel/action-button';
import { changeAndFocus } from '../site/change-and-focus';
import styles from './quiz.module.css';
import type { Attempt } from './use-answer';

function verdictOn(chosen: ChoiceOption | undefined, wasCorrect: boolean): string {
  if (chosen) return chosen.isCorrect ? 'Right.' : 'Not quite.';
  return `You got an earlier wording of this card ${wasCorrect ? 'right' : 'wrong'}.`;
}

export function ChoiceOptions({
  card,
  isReady,
  answer,
  submit,
  tryAgain,
}: { card: ChoiceCard } & Attempt): ReactNode {
  const [shuffled, setShuffled] = useState(() => shuffle([...card.options]));
  const list = useRef<HTMLUListElement>(null);
  const chosen = card.options.find(({ text }) => text === answer?.choice);

  function choose({ text, isCorrect }: ChoiceOption): void {
    if (!answer) submit({ isCorrect, choice: text });
  }

  function startOver(): void {
    changeAndFocus(list, 'button', () => {
      tryAgain?.();
      setShuffled(shuffle([...card.options]));
    });
  }

  // The server cannot know this reader's order, so its list is hidden and only holds the space.
  return (
    <>
      <ul ref={list} className={`plain stack ${styles.options}`} data-shuffled={isReady}>
        {(isReady ? shuffled : card.options).map((option) => (
          <li
            key={option.text}
            data-result={answer && (option.isCorrect ? 'right' : option === chosen && 'wrong')}
          >
            <button type="button" aria-disabled={Boolean(answer)} onClick={() => choose(option)}>
              <span dangerouslySetInnerHTML={{ __html: option.html }} />
            </button>
            {answer && (
              <div className={styles.explanation}>
                {(option.isCorrect || option === chosen) && (
                  <p className={styles.tag}>
                    {option === chosen ? 'Your answer' : 'The right answer'}
                    {option === chosen && (option.isCorrect ? ', and right' : ', but wrong')}
                  </p>
                )}
                <div dangerouslySetInnerHTML={{ __html: option.explanationHtml }} />
              </div>
            )}
          </li>
        ))}
      </ul>
      <div className={`row screen-only ${styles.footer}`}>
        <p role="status" className="secondary">
          {answer && verdictOn(chosen, answer.isCorrect)}
        </p>
        {answer && tryAgain && <ActionButton onPress={startOver}>Try again</ActionButton>}
      </div>
    </>
  );
}
