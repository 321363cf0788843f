import { expect, test } from 'vitest';
import { findOvertaken } from './overtaken';

test('an item is late only against its own group', () => {
  expect(findOvertaken([0, 3, 1, 2, 4])).toEqual([false, false, true, true, false]);
  expect(findOvertaken([0, 3, 1, 2, 4], (index) => index % 2)).toEqual([
    false,
    false,
    true,
    false,
    false,
  ]);
});
