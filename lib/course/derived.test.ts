import { toString } from 'mdast-util-to-string';
import Papa from 'papaparse';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { ankiDeck } from './anki';
import { readCourse } from './course';
import { markFirstUses } from './first-uses';
import { reviewCardsOf } from './outline';
import { parseMdx } from './syntax';

const { lessons, terms } = readCourse(process.cwd());

test('the Anki deck has its headers, then every card once under a lasting id', () => {
  const deck = ankiDeck(lessons);
  expect(deck).toMatch(/^#separator:Tab\n(#.*\n)*#guid column:1\n/);
  const { data, errors } = Papa.parse(deck, {
    delimiter: '\t',
    comments: '#',
    skipEmptyLines: true,
  });
  expect(errors).toEqual([]);
  expect(data.map(([guid]) => guid)).toEqual(
    lessons.flatMap(({ cards }) => cards.map(({ id }) => `kafka-lanes:${id}`)),
  );
  expect(data.filter((fields) => fields.length !== 4 || fields.some((field) => !field))).toEqual(
    [],
  );
  expect(data.find(([guid]) => guid.endsWith('priority-field-cannot-help'))[2]).toContain(
    'read in offset order',
  );
});

test('a card leads back to the section that it is in', () => {
  const { passage } = lessons
    .flatMap(reviewCardsOf)
    .find(({ id }) => id === 'priority-field-cannot-help');
  expect(passage.href).toBe('/lessons/priority-lanes#two-fixes-that-come-to-mind');
});

test('a term is marked once, at its first use in prose, and the words stay as they were', () => {
  const tree = parseMdx(
    '## Lag\n\n<Recall id="r">\n\nLag?\n\n</Recall>\n\n`lag` flags a Consumer\ngroup, a **consumer**, its [offsets](/x), lag, lag and an offset.',
  );
  const before = toString(tree);
  markFirstUses(tree, terms);
  const marked = [];
  visit(
    tree,
    { name: 'Term' },
    (tag) => void marked.push([tag.attributes[0].value, toString(tag)]),
  );
  expect(marked).toEqual([
    ['consumer-group', 'Consumer\ngroup'],
    ['consumer', 'consumer'],
    ['offset', ''],
    ['lag', 'lag'],
  ]);
  expect(toString(tree)).toBe(before);
});
