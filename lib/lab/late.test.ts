import { expect, test } from 'vitest';
import { findLate } from './late';

test('an item is late only against its own group', () => {
  expect(findLate([0, 3, 1, 2, 4])).toEqual([false, false, true, true, false]);
  expect(findLate([0, 3, 1, 2, 4], (index) => index % 2)).toEqual([
    false,
    false,
    true,
    false,
    false,
  ]);
});
