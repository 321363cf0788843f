'use client';

import { useEffect, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { plural } from '@/lib/lab/format';
import { ActionButton } from '../lab/panel/action-button';
import quiz from '../quiz/quiz.module.css';
import { useDraft } from '../site/drafts';
import { useIsHydrated } from '../site/use-is-hydrated';
import styles from './drill.module.css';

const ANSWER_SECONDS = 60;

interface DrillState {
  startedAtMs: number | null;
  secondsLeft: number;
  isRevealed: boolean;
  /** Empty until a point has been ticked. */
  ticksByPoint: boolean[];
}

const FRESH: DrillState = {
  startedAtMs: null,
  secondsLeft: ANSWER_SECONDS,
  isRevealed: false,
  ticksByPoint: [],
};

const boxesIn = (answer: HTMLElement | null): HTMLInputElement[] => [
  ...(answer?.querySelectorAll('input') ?? []),
];

/** The reader answers aloud against the clock. What is inside stays hidden until they ask for it. */
export function Drill({
  question,
  children,
}: {
  question: string;
  children: ReactNode;
}): ReactNode {
  const [attempt, setAttempt] = useDraft(`drill.${question}`, FRESH);
  const { startedAtMs, secondsLeft, isRevealed, ticksByPoint } = attempt;
  const answer = useRef<HTMLDivElement>(null);
  const isHydrated = useIsHydrated();
  const isTicking = startedAtMs !== null && secondsLeft > 0 && !isRevealed;

  useEffect(() => {
    if (!isTicking) return;
    // Read from the clock, because a hidden tab's timers run late.
    const timer = setInterval(() => {
      const secondsLeft = Math.max(
        0,
        Math.ceil(ANSWER_SECONDS - (Date.now() - startedAtMs) / 1_000),
      );
      setAttempt((attempt) => ({ ...attempt, secondsLeft }));
    }, 200);
    return () => clearInterval(timer);
  }, [isTicking, startedAtMs, setAttempt]);

  useEffect(() => {
    boxesIn(answer.current).forEach((box, index) => (box.checked = ticksByPoint[index] ?? false));
  }, [ticksByPoint]);

  function start(): void {
    setAttempt({ ...FRESH, startedAtMs: Date.now() });
  }

  function countPoints(): void {
    setAttempt({ ...attempt, ticksByPoint: boxesIn(answer.current).map(({ checked }) => checked) });
  }

  function reveal(): void {
    flushSync(() => setAttempt({ ...attempt, isRevealed: true }));
    answer.current?.focus({ preventScroll: true });
  }

  let status = `You have ${ANSWER_SECONDS} seconds. Answer aloud.`;
  if (isTicking) status = secondsLeft > 10 ? 'Go.' : 'Ten seconds left. Name the trade-off.';
  if (secondsLeft === 0) status = 'Time is up.';
  if (isRevealed) status = 'Tick each point that you made, in any words.';
  if (ticksByPoint.length > 0)
    status = `You made ${ticksByPoint.filter(Boolean).length} of ${plural(ticksByPoint.length, 'point')}.`;

  return (
    <section
      aria-label={`Interview drill: ${question.split(' ', 4).join(' ')}…`}
      className={`card ${quiz.card}`}
    >
      <p className="eyebrow">Interview drill</p>
      <p className={quiz.question}>{question}</p>
      <div className={`screen-only ${styles.clock}`}>
        <strong role="timer">{secondsLeft} s</strong>
        <i style={{ scale: `${secondsLeft / ANSWER_SECONDS} 1` }} />
      </div>
      <div className={`row screen-only ${styles.controls}`}>
        <ActionButton className="primary" disabled={!isHydrated} onPress={start}>
          {startedAtMs === null ? 'Start the clock' : 'Start again'}
        </ActionButton>
        <ActionButton disabled={!isHydrated} aria-expanded={isRevealed} onPress={reveal}>
          Show the model answer
        </ActionButton>
        <p role="status" className="secondary">
          {status}
        </p>
      </div>
      <div
        ref={answer}
        tabIndex={-1}
        hidden={!isRevealed}
        onInput={countPoints}
        className={`stack ${quiz.answer} ${styles.answer}`}
      >
        {children}
      </div>
    </section>
  );
}
