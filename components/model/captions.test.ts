import { cross, range } from 'd3-array';
import { expect, test } from 'vitest';
import { describeTurns } from './design-model';
import { resetsPlace } from './lane-models';
import { describeOutcome } from './late-start-model';
import { describeMembers } from './members-model';
import { describeQuota } from './quota-model';
import { describeShare } from './share-model';

test('workers are called enough only where none gets more than it can send', () => {
  const enough = cross(range(1, 7), range(1, 7)).filter(([members, partitions]) =>
    describeMembers(members, partitions).includes('enough'),
  );
  expect(enough.map((pair) => pair.join(' on '))).toEqual([
    '3 on 3',
    '3 on 5',
    '3 on 6',
    '4 on 3',
    '4 on 4',
    '4 on 5',
    '4 on 6',
    '5 on 3',
    '5 on 4',
    '5 on 5',
    '5 on 6',
    '6 on 3',
    '6 on 4',
    '6 on 5',
    '6 on 6',
  ]);
  expect(describeMembers(3, 4)).toMatch(/the busiest gets 60 .* only 50, so its lag grows\.$/);
});

test.each([
  [describeShare(1, false, '8 s'), /^The only member owns the partition\./],
  [describeShare(1, true, '8 s'), /^The only member locks one record at a time\./],
  [describeShare(2, false, '8 s'), /1 other has nothing to do/],
  [describeQuota(0, false, '50 ms'), /^No bulk call is open/],
  [describeOutcome(1, false), /1 reset is never sent/],
  [describeOutcome(0, false), /misses nothing/],
  [resetsPlace(2), /1 newsletter ahead of it, which/],
])('none and one read well: %s', (caption, told) => {
  expect(caption).toMatch(told);
});

test('a wait that has not ended is not given as the whole wait', () => {
  const timedMails = [
    { kind: 'bulk', arrivesAt: 0, sentAt: 0 },
    { kind: 'urgent', arrivesAt: 2, sentAt: Infinity },
  ];
  expect(describeTurns(timedMails)).toMatch(
    /^At the end, 1 reset still waits\. The longest wait so far is 10 turns\..* 1 of the 22 newsletters goes out/,
  );
});
