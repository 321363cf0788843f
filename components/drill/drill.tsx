'use client';

import { useEffect, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useIsHydrated } from '../site/use-is-hydrated';
import styles from './drill.module.css';

const ANSWER_SECONDS = 60;

/** The reader answers aloud against the clock. What is inside stays hidden until they ask for it. */
export function Drill({
  question,
  children,
}: {
  question: string;
  children: ReactNode;
}): ReactNode {
  const [startedAtMs, setStartedAtMs] = useState<number | null>(null);
  const [secondsLeft, setSecondsLeft] = useState(ANSWER_SECONDS);
  const [isRevealed, setIsRevealed] = useState(false);
  const [score, setScore] = useState<string | null>(null);
  const answer = useRef<HTMLDivElement>(null);
  const isHydrated = useIsHydrated();
  const isTicking = startedAtMs !== null && secondsLeft > 0 && !isRevealed;

  useEffect(() => {
    if (!isTicking) return;
    // Read from the clock, because a hidden tab's timers run late.
    const timer = setInterval(() => {
      setSecondsLeft(Math.max(0, Math.ceil(ANSWER_SECONDS - (Date.now() - startedAtMs) / 1_000)));
    }, 200);
    return () => clearInterval(timer);
  }, [isTicking, startedAtMs]);

  function start(): void {
    setStartedAtMs(Date.now());
    setSecondsLeft(ANSWER_SECONDS);
    setIsRevealed(false);
    setScore(null);
    for (const box of answer.current?.querySelectorAll('input') ?? []) box.checked = false;
  }

  function countPoints(): void {
    const boxes = [...(answer.current?.querySelectorAll('input') ?? [])];
    setScore(
      `You made ${boxes.filter(({ checked }) => checked).length} of ${boxes.length} points.`,
    );
  }

  function reveal(): void {
    flushSync(() => setIsRevealed(true));
    answer.current?.focus({ preventScroll: true });
  }

  let status = `You have ${ANSWER_SECONDS} seconds. Answer aloud.`;
  if (isTicking) status = secondsLeft > 10 ? 'Go.' : 'Ten seconds left. Name the trade-off.';
  if (secondsLeft === 0) status = 'Time is up.';
  if (isRevealed) status = score ?? 'Tick each point that you made.';

  return (
    <section aria-label="Interview drill" className={styles.drill}>
      <p className="eyebrow">Interview drill</p>
      <p className={styles.question}>{question}</p>
      <div className={styles.clock}>
        <strong role="timer">{secondsLeft} s</strong>
        <i style={{ scale: `${secondsLeft / ANSWER_SECONDS} 1` }} />
      </div>
      <div className={styles.controls}>
        <button type="button" className="button primary" disabled={!isHydrated} onClick={start}>
          {startedAtMs === null ? 'Start the clock' : 'Start again'}
        </button>
        <button
          type="button"
          className="button"
          disabled={!isHydrated}
          aria-expanded={isRevealed}
          onClick={reveal}
        >
          Show the model answer
        </button>
        <p role="status">{status}</p>
      </div>
      <div
        ref={answer}
        tabIndex={-1}
        hidden={!isRevealed}
        onInput={countPoints}
        className={styles.answer}
      >
        {children}
      </div>
    </section>
  );
}
