import { expect, test } from 'vitest';
import { createFinder } from '@/components/search/finder';
import { readCourse } from '@/lib/course/course';
import { searchDocuments } from '@/lib/course/search-documents';
import { ROOT } from '../support/product';

const find = createFinder(searchDocuments(readCourse(ROOT)));

test.each([
  ['head of line', '/lessons/priority-lanes#why-the-reset-waits'],
  ['rebalance', '/lessons/consumer-groups#one-owner-for-each-partition'],
  ['Hot Key', '/lessons/keys#when-one-key-is-busy'],
  ['partiton', '/lessons/partitioned-log#one-name-several-logs'],
  ['dead letter', '/lessons/commits-and-failures#when-the-send-fails'],
  ['exactly once', '/lessons/commits-and-failures#closing-the-gap'],
  ['murmur2', '/lessons/keys#clients-do-not-all-hash-alike'],
  ['ISR', '/glossary#in-sync-set'],
])('“%s” finds %s among the first three, with the words marked', (query, id) => {
  const firstThree = find(query).slice(0, 3);
  expect(firstThree.map((hit) => hit.id)).toContain(id);
  expect(firstThree.find((hit) => hit.id === id).snippet.length).toBeGreaterThan(1);
});

test.each(['', '  ', '(', '\\', 'zzzzqqq'])('%j finds nothing', (query) =>
  expect(find(query)).toEqual([]),
);
