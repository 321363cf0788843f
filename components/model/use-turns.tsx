import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { ActionButton } from '../lab/panel/action-button';
import styles from './model.module.css';

const TURN_MS = 420;
/** The last picture stays this long before the loop begins again. */
const REST_TURNS = 4;

interface Turns {
  turn: number;
  /** For the model's frame. Time stands still while that is off screen. */
  ref: RefObject<HTMLElement | null>;
  restart: () => void;
  pauseButton: ReactNode;
}

/** Counts from 0 to `last`, over and over. For a reader who asks for less motion, it starts paused. */
export function useTurns(last: number, stillTurn: number): Turns {
  const ref = useRef<HTMLElement>(null);
  const [count, setCount] = useState(0);
  const [choice, setChoice] = useState<'playing' | 'paused' | null>(null);
  const [isOnScreen, setIsOnScreen] = useState(false);
  const [prefersReducedMotion, setPrefersReducedMotion] = useState(false);
  const isPaused = choice ? choice === 'paused' : prefersReducedMotion;
  const isRunning = isOnScreen && !isPaused;

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      setIsOnScreen(entries.at(-1)?.isIntersecting ?? false);
      setPrefersReducedMotion(matchMedia('(prefers-reduced-motion: reduce)').matches);
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => setCount((now) => (now + 1) % (last + REST_TURNS)), TURN_MS);
    return () => clearInterval(timer);
  }, [isRunning, last]);

  return {
    turn: isPaused && count === 0 ? stillTurn : Math.min(last, count),
    ref,
    restart: () => setCount(0),
    pauseButton: (
      <ActionButton
        key="pause"
        className={styles.pause}
        aria-pressed={isPaused}
        onPress={() => setChoice(isPaused ? 'playing' : 'paused')}
      >
        Hold still
      </ActionButton>
    ),
  };
}
