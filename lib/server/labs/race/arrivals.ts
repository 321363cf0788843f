import { range, sort } from 'd3-array';
import { randomInt, randomLcg } from 'd3-random';
import { KINDS, type Kind } from '../../../lab/kind';
import type { Heat } from '../../../lab/race/heat';
import { arrivalGapsMs } from '../../workload/arrivals';

export interface Arrival {
  kind: Kind;
  user: string | null;
  /** From the start of the race. */
  atMs: number;
}

/** The whole race's mail, in order. A mail's place in this list is its sequence number. */
export function planArrivals({ traffic, durationMs, seed }: Heat): Arrival[] {
  const { backlog, perSecond, users } = traffic;
  const pickUser = randomInt.source(randomLcg(seed + 2))(users ?? 1);
  const nextUser = (): string | null => (users === null ? null : `user-${pickUser()}`);

  // Each user gets two newsletters in a row, so that there is an order to keep.
  const arrivals = range(0, backlog, 2)
    .flatMap((): Arrival[] => {
      const arrival: Arrival = { kind: 'bulk', user: nextUser(), atMs: 0 };
      return [arrival, arrival];
    })
    .slice(0, backlog);
  // The worst moment for an urgent mail, which a slow trickle could miss.
  arrivals.push({ kind: 'urgent', user: nextUser(), atMs: 0 });

  KINDS.forEach((kind, index) => {
    if (perSecond[kind] === 0) return;
    const nextGapMs = arrivalGapsMs(perSecond[kind], seed + index);
    for (let atMs = nextGapMs(); atMs < durationMs; atMs += nextGapMs()) {
      arrivals.push({ kind, user: nextUser(), atMs });
    }
  });
  return sort(arrivals, ({ atMs }) => atMs);
}
