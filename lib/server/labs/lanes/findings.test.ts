import { expect, test } from 'vitest';
import { tasksShownBy } from './findings';

const shownBy = (phase, written) =>
  Object.entries(
    tasksShownBy({
      backlog: { phase, fillMs: null },
      designs: [{ followed: null, lanes: [], bulk: { written, discarded: 0 } }],
      isPaused: false,
      followedInto: null,
    }),
  ).flatMap(([task, isShown]) => (isShown ? task : []));

test('switching a backlog off counts at once, if any of it was written', () => {
  expect(shownBy('writing', 1_000)).toEqual([]);
  expect(shownBy('discarding', 1_000)).toEqual(['backlog-written', 'backlog-cancelled']);
  expect(shownBy('cancelled', 0)).toEqual([]);
});
