import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFinder } from '@/components/search/finder';
import { readCourse } from '@/lib/course/course';
import { searchIndexOf } from '@/lib/course/search-documents';
import { ROOT } from '../support/product';
import { QUERIES } from './search-queries';

const course = readCourse(ROOT);
const index = searchIndexOf(course);
const find = createFinder(index);
const firstThree = (query) =>
  find(query)
    .slice(0, 3)
    .map(({ href }) => href);

test.each([
  ['head of line', '/lessons/priority-lanes#why-the-reset-waits'],
  ['rebalance', '/lessons/consumer-groups#one-owner-for-each-partition'],
  ['Hot Key', '/lessons/keys#when-one-key-is-busy'],
  ['partiton', '/lessons/partitioned-log#one-name-several-logs'],
  ['dead letter', '/lessons/commits-and-failures#when-the-send-fails'],
  ['exactly once', '/lessons/commits-and-failures#closing-the-gap'],
  ['murmur2', '/lessons/keys#clients-do-not-all-hash-alike'],
  ['ISR', '/glossary#in-sync-set'],
])('“%s” finds %s among the first three, with the words marked', (query, href) => {
  expect(firstThree(query)).toContain(href);
  expect(find(query).find((hit) => hit.href === href).snippet.length).toBeGreaterThan(1);
});

test.each(Object.entries(QUERIES))(
  '%s is among the first three for its queries',
  (href, queries) => {
    expect(queries.filter((query) => !firstThree(query).includes(href))).toEqual([]);
  },
);

test.each([
  ['partitioning', 'one-name-several-logs'],
  ['rebalancing', 'one-owner-for-each-partition'],
  ['prioritize', 'give-urgent-mail-its-own-lane'],
  ['duplicates', 'when-the-worker-dies'],
  ['DLQ', 'when-the-send-fails'],
  ['skew', 'when-one-key-is-busy'],
  ['failover', 'leaders-and-followers'],
  ['monitoring', 'what-to-alert-on'],
  ['alerting', 'what-to-alert-on'],
  ['scaling out', 'add-workers'],
  ['durability', 'what-stored-means'],
  ['autocommit', 'how-the-next-owner-knows-where-to-start'],
  ['max.poll.interval.ms', 'the-same-loop-in-java-and-librdkafka'],
  ['groupId', 'one-owner-for-each-partition'],
  ['null key', 'no-key-or-your-own-rule'],
  ['deduplication', 'closing-the-gap'],
  ['rate limit', 'one-quota'],
  ['more consumers than partitions', 'add-workers'],
  ['add partitions keep ordering', 'then-why-not-change-it-later'],
  ['skip bad message', 'when-the-send-fails'],
  ['KIP-932', 'a-lock-on-each-record'],
  ['4000 partitions', 'then-why-not-a-thousand'],
  ['hot spots', 'when-one-key-is-busy'],
  ['fail over', 'leaders-and-followers'],
  ['anki', 'transfer'],
  ['idempotency k', 'closing-the-gap'],
  ['compactio', 'is-a-topic-like-a-table'],
])('“%s” matches #%s first', (query, anchor) => {
  expect(find(query)[0]).toMatchObject({
    href: expect.stringContaining(`#${anchor}`),
    isNear: false,
  });
});

test('every name in the glossary leads to the section that teaches it', () => {
  const lost = course.terms.flatMap(({ term, aka, settings, symptoms, errors, see }) =>
    [term, aka, Object.values(settings), symptoms, errors]
      .flat(2)
      .filter((name) => !firstThree(name).includes(see)),
  );
  expect(lost).toEqual([]);
});

test('a setting finds only the places that name it', () => {
  expect(
    find('linger.ms')
      .map(({ href }) => href)
      .sort(),
  ).toEqual(['/glossary#producer-batching', '/lessons/rollout#what-to-watch']);
});

test('a hit shows the name that it was found under', () => {
  expect(find('throttling')[0].name).toEqual({
    label: 'Another name for quota',
    pieces: ['', 'throttling', ''],
  });
});

test.each([
  'partiton',
  'borker',
  'hotkey',
  'fetch.min.bytes',
  'message size limit',
  'customers got email twice',
])('“%s” has near matches only', (query) =>
  expect([...new Set(find(query).map(({ isNear }) => isNear))]).toEqual([true]),
);

test('a near match names the words that it lacks', () => {
  expect(find('rebalance on kubernetes')[0].missing).toEqual(['kubernetes']);
});

test.each([
  '',
  '  ',
  '(',
  '\\',
  'zzzzqqq',
  'outbox',
  'docker compose',
  'tls certificate',
  'Kafka Connect',
])('%j finds nothing', (query) => expect(find(query)).toEqual([]));

test('every card is found by its question, and no search shows more of a card than that', () => {
  const texts = course.lessons.flatMap(({ cardTexts }) => Object.values(cardTexts));
  const shownOfCards = (query) =>
    find(query)
      .filter(({ title }) => title === 'Card')
      .map(({ snippet, name }) =>
        [...snippet, ...(name?.pieces ?? [])].join('').replace(/^… | …$/g, ''),
      );
  const isOfAQuestion = (shown) => texts.some(({ question }) => question.includes(shown));
  for (const { question, answer } of texts) {
    expect(
      shownOfCards(question).some((shown) => question.includes(shown)),
      question,
    ).toBe(true);
    expect(shownOfCards(answer).filter((shown) => !isOfAQuestion(shown))).toEqual([]);
  }
});

test('a choice card is found by its wrong options too, so that a hit is no hint', () => {
  for (const query of ['broker strips its headers', 'learns of the label']) {
    const hit = find(query).find(({ href }) => href.endsWith('#priority-field-cannot-help'));
    expect(hit).toMatchObject({ isInAnswer: true, isNear: false });
  }
});

test('a drill’s model answer is not in the index', () => {
  expect(JSON.stringify(index)).not.toContain('chosen by the producer, both running');
});

test('any text can be searched for', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.stringMatching(/^[a-eA-E0-9 ._'-]{0,30}$/),
  );
  fc.assert(
    fc.property(texts, (query) => find(query).length <= 8),
    { seed: 1, numRuns: 200 },
  );
});
