import { expect, test } from 'vitest';
import { Ledger } from './ledger';
import { OrderReading, ServiceReading } from './readings';

/** Each mail is its kind, its user and when it was created. Each send is a sequence and a time. */
function readingsAfter(mails, sends) {
  const ledger = new Ledger();
  const [order, service] = [new OrderReading(ledger), new ServiceReading(ledger)];
  for (const [sequence, [kind, user, createdAtMs = 0]] of mails.entries())
    ledger.open({ sequence, user, createdAtMs }, kind);
  for (const [sequence, atMs] of sends) ledger.record({ sequence, outcome: 'sent', atMs });
  return { ledger, order, service };
}

test('a lane that sent one quick mail and then stopped is starved, not fast', () => {
  const { service } = readingsAfter(
    [
      ['urgent', 'a'],
      ['urgent', 'b', 100],
    ],
    [[0, 40]],
  );
  expect(service.sample('urgent', 1_000).isStarved).toBe(false);
  expect(service.sample('urgent', 5_100)).toEqual({
    created: 2,
    sent: 1,
    oldestWaitingMs: 5_000,
    isStarved: true,
  });
  expect(service.sample('bulk', 5_100)).toEqual({
    created: 0,
    sent: 0,
    oldestWaitingMs: null,
    isStarved: false,
  });
});

test('overtaking is counted for one user only, by kind, and a repeat is no second send', () => {
  const mails = [
    ['bulk', 'other'],
    ['bulk', 'a'],
    ['bulk', 'a'],
    ['urgent', 'a'],
  ];
  const after = (...sequences) =>
    readingsAfter(
      mails,
      sequences.map((sequence, atMs) => [sequence, atMs]),
    );
  expect(after(1, 2, 3).order.overtook).toEqual({ ownKind: 0, otherKind: 0 });
  const { order, ledger } = after(3, 2, 1, 1);
  expect(order.overtook).toEqual({ ownKind: 1, otherKind: 1 });
  expect([ledger.counts.bulk.sent, ledger.duplicates]).toEqual([2, 1]);
});
