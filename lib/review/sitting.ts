import { least } from 'd3-array';

interface Item {
  id: string;
  lessonSlug: string;
}

/** How many other cards come between a miss and its return, if there are that many. */
const CARDS_BEFORE_A_RETURN = 4;

/** @param shown the cards of this sitting so far, in order */
export function nextCard<Card extends Item>(waiting: Card[], shown: Item[]): Card | undefined {
  const shownAt = ({ id }: Item): number => shown.findLastIndex((other) => other.id === id);
  const misses = waiting.filter((card) => shownAt(card) >= 0);
  const miss = least(misses, shownAt);
  if (miss && shown.length - shownAt(miss) > CARDS_BEFORE_A_RETURN) return miss;

  // The lesson that has gone longest without a turn goes next, which mixes them.
  const lessonShownAt = ({ lessonSlug }: Item): number =>
    shown.findLastIndex((other) => other.lessonSlug === lessonSlug);
  const fresh = waiting.filter((card) => shownAt(card) < 0);
  return least(fresh, lessonShownAt) ?? miss;
}
