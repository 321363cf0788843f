import { expect, test } from 'vitest';
import { fateOf } from './fate';

const COMMITTED_UNSENT = {
  sendCount: 0,
  isParked: false,
  offset: 4,
  committedOffset: 5,
  offsetInHand: null,
};

test.each([
  [{}, 'lost'],
  [{ committedOffset: 4 }, 'waiting'],
  [{ offset: undefined }, 'waiting'],
  [{ offsetInHand: 4 }, 'waiting'],
  [{ isParked: null }, 'waiting'],
  [{ isParked: true }, 'parked'],
  [{ sendCount: 1 }, 'sent'],
  [{ sendCount: 2 }, 'duplicated'],
])('a committed, unsent mail with %j is %s', (change, fate) => {
  expect(fateOf({ ...COMMITTED_UNSENT, ...change })).toBe(fate);
});
