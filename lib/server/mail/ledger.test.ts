import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Backlog, BACKLOG_RANGE } from './backlog';
import { hasMailWaiting, Ledger } from './ledger';

test('the ledger notices exactly the repeats and the strays, of single mails and of a backlog alike', () => {
  const sequences = fc.oneof(
    fc.integer({ min: -1, max: 6 }),
    fc.nat(21).map((index) => BACKLOG_RANGE + index),
  );
  const isKnown = (sequence) =>
    sequence >= 0 && sequence % BACKLOG_RANGE < (sequence < BACKLOG_RANGE ? 5 : 20);
  fc.assert(
    fc.property(fc.array(sequences, { size: 'large' }), (received) => {
      const ledger = new Ledger();
      ledger.openBacklog(Object.assign(new Backlog(BACKLOG_RANGE, { size: 20 }), { written: 20 }));
      for (const sequence of [0, 1, 2, 3, 4]) ledger.open({ sequence, createdAtMs: 0 }, 'urgent');
      const heard = [];
      ledger.onSent(({ sequence }) => heard.push(sequence));
      for (const sequence of received) ledger.record({ sequence, outcome: 'sent', atMs: 5 });

      const known = received.filter(isKnown);
      expect(heard).toEqual([...new Set(known)]);
      expect([ledger.duplicates, ledger.strays]).toEqual([
        known.length - heard.length,
        received.length - known.length,
      ]);
      const { urgent, bulk } = ledger.counts;
      expect([urgent.sent + bulk.sent, urgent.sent + ledger.waiting.size]).toEqual([
        heard.length,
        5,
      ]);
      expect(hasMailWaiting(ledger.backlogs[0])).toBe(bulk.sent < 20);
    }),
    { seed: 1 },
  );
});

test('a backlog waits from the moment that it was whole', () => {
  const ledger = new Ledger();
  const backlog = new Backlog(BACKLOG_RANGE, { size: 1 });
  ledger.openBacklog(backlog);
  expect(ledger.oldestWaitingMs(['bulk'], 9_000)).toBeNull();
  Object.assign(backlog, { written: 1, beganAtMs: 0, endedAtMs: 8_000 });
  expect([
    ledger.oldestWaitingMs(['bulk'], 9_000),
    ledger.oldestWaitingMs(['urgent'], 9_000),
  ]).toEqual([1_000, null]);
});

test('kept entries outlast their sending, in the order of creation', () => {
  const ledger = new Ledger();
  const entries = ledger.keepEntries();
  for (const sequence of [0, 1]) ledger.open({ sequence, createdAtMs: 10 }, 'urgent');
  ledger.record({ sequence: 1, outcome: 'sent', atMs: 15 });
  expect(entries.map(({ waitMs }) => waitMs)).toEqual([null, 5]);
});
