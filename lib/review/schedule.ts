import { createEmptyCard, fsrs, Rating, type Card } from 'ts-fsrs';
import type { ProgressEvent } from './events';

// No steps of minutes, since a sitting repeats its own misses. No fuzz, so one log gives one schedule.
const scheduler = fsrs({ enable_fuzz: false, learning_steps: [], relearning_steps: [] });

const DAY_MS = 86_400_000;

/** When each answered card is next due. A card that was last missed is due at once. */
export function dueTimesMs(events: ProgressEvent[]): Map<string, number> {
  const memories = new Map<string, Card>();
  const dueAtMs = new Map<string, number>();
  for (const event of events) {
    if (event.type !== 'answer') continue;
    const { cardId, atMs, isCorrect } = event;
    const memory = memories.get(cardId) ?? createEmptyCard<Card>(new Date(atMs));
    const { card } = scheduler.next(memory, new Date(atMs), isCorrect ? Rating.Good : Rating.Again);
    memories.set(cardId, card);
    // An answer that was on the screen a moment ago has yet to be recalled.
    const latestMs = dueAtMs.get(cardId) === 0 ? atMs + DAY_MS : Infinity;
    // A day's cards fall due together, so that one visit finds them all.
    const dayMs = new Date(Math.min(card.due.getTime(), latestMs)).setHours(0, 0, 0, 0);
    dueAtMs.set(cardId, isCorrect ? Math.max(dayMs, atMs + 1) : 0);
  }
  return dueAtMs;
}

/** Longest overdue first. Answers to cards that no longer exist are passed over. */
export function dueAmong<Item extends { id: string }>(
  cards: Item[],
  dueAtMs: Map<string, number>,
  nowMs: number,
): Item[] {
  const timeOf = ({ id }: Item): number => dueAtMs.get(id) ?? Infinity;
  return cards.filter((card) => timeOf(card) <= nowMs).sort((a, b) => timeOf(a) - timeOf(b));
}
