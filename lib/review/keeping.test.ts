import { expect, test } from 'vitest';
import { isBeingSaved, troublesWith } from './keeping';
import { whereItLives } from './place';

const file = { path: '/data/progress.json', events: [], untouched: [], failure: null };
const blocked = { kind: 'cannot-save' };

test.each([
  [{ file }, true, []],
  [{ file: null }, true, []],
  [{ file, storageTrouble: blocked }, true, []],
  [{ file, isSiteAnswering: false }, true, []],
  [{ file, isSiteAnswering: false, log: [{ id: '1' }] }, true, [/not running.*this browser only/]],
  [{ file: null, storageTrouble: blocked }, false, [/full or blocked/]],
  [{ file, isSiteAnswering: false, storageTrouble: blocked }, false, [/full or blocked/]],
  [{ file: { ...file, failure: 'no space' } }, true, [/no space\. Meanwhile .* this browser/]],
  [
    { file: { ...file, failure: 'no space' }, storageTrouble: blocked },
    false,
    [/no space\.$/, /full or blocked/],
  ],
  [{ file, storageTrouble: { kind: 'newer' } }, true, [/newer .* progress file alone/]],
  [{ file: null, storageTrouble: { kind: 'newer' } }, false, [/newer .* page is open/]],
])('state %$ says truly whether answers are saved', (state, isSaved, notices) => {
  const keeping = { log: [], storageTrouble: null, isSiteAnswering: true, ...state };
  expect(isBeingSaved(keeping)).toBe(isSaved);
  expect(troublesWith(keeping).map(({ text }) => text)).toEqual(
    notices.map((notice) => expect.stringMatching(notice)),
  );
});

test.each([
  [{ file }, /on this computer, in .data.progress/],
  [{ file: null }, /browser only.*may clear it/],
  [{ file: null, isStoragePersistent: true }, /browser only.*agreed to keep it/],
  [{ file: undefined }, /yet to say/],
])('place %$ is named, or said to be unknown', (keeping, place) => {
  expect(whereItLives(keeping)).toMatch(place);
});
