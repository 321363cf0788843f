import { expect, test } from 'vitest';
import { QueueLoss } from './queue-loss';

const pace = { handlerMs: 40, slotMs: 40 };

test('small losses add up along a queue, and end with it', () => {
  const loss = new QueueLoss((idleMs) => Math.max(0, idleMs - 5));
  loss.book(0, 30, pace);
  loss.book(10, 95, pace);
  loss.book(130, 135, pace);
  loss.book(500, 503, pace);
  expect(loss.lostMsBy({ createdAtMs: 0, waitMs: 70 })).toBe(25);
  // It inherits 25, stands idle for 20 too many, and its timer is 15 late.
  expect(loss.lostMsBy({ createdAtMs: 10, waitMs: 140 })).toBe(60);
  expect(loss.lostMsBy({ createdAtMs: 130, waitMs: 45 })).toBe(5);
  expect(loss.lostMsBy({ createdAtMs: 500, waitMs: 43 })).toBe(0);
  expect(loss.lostMsBy({ createdAtMs: 7, waitMs: 1 })).toBeUndefined();
});

test('waiting behind other mail is no loss', () => {
  const loss = new QueueLoss((idleMs) => idleMs);
  loss.bookOther(0, pace);
  loss.book(1, 40, pace);
  expect(loss.lostMsBy({ createdAtMs: 1, waitMs: 79 })).toBe(0);
});
