import { expect, test } from 'vitest';
import { UnderBacklog } from './under-backlog';

/** A backlog of 100 that is gone, behind which one reset waited. */
function resultsOf({ sent, written = 100, waitMs }) {
  const backlog = { size: 100, written, beganAtMs: 0, endedAtMs: 300 };
  const results = [];
  const under = new UnderBacklog({ backlog, sent, discarded: written - sent }, true, (result) =>
    results.push(result),
  );
  under.track({ createdAtMs: 0 })(waitMs);
  under.review(false);
  under.review(false);
  return results;
}

test('a backlog is measured once, and not at all if it was cancelled or never written whole', () => {
  expect(resultsOf({ sent: 100, waitMs: 25_900 })).toMatchObject([
    { value: 25_900, waits: [{ alsoLostMs: { 'the backlog was still being written': 300 } }] },
  ]);
  expect(resultsOf({ sent: 40, waitMs: 30_200 })).toEqual([]);
  expect(resultsOf({ sent: 0, written: 40, waitMs: 200 })).toEqual([]);
});
