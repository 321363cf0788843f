import { createProcessor } from '@mdx-js/mdx';
import fc from 'fast-check';
import { toString } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { EXAMPLE } from './demand';
import { EXAMPLE_NAMES, nameError } from './names';
import { designNote } from './note';
import { planFor } from './plan';

const markdown = createProcessor({ format: 'md', remarkPlugins: [remarkGfm] });
const noteWith = (names) =>
  markdown.parse(designNote(EXAMPLE, planFor(EXAMPLE), { ...EXAMPLE_NAMES, ...names }, null));

function shapeOf(tree) {
  const types = [];
  visit(tree, ({ type }) => void types.push(type));
  return types;
}

const PIECES = [
  'a',
  ' ',
  '\n',
  '`',
  '```',
  '|',
  '*',
  '_',
  '#',
  '<b>',
  '[x](y)',
  '&amp;',
  '\\',
  '"',
  "'",
  '${x}',
  '*/',
  '~~',
  'é',
  'www.example.com',
  'http://example.com',
  'a@example.com',
];
const words = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join('').trim())
  .filter(Boolean);

test('the reader’s words stay text in the note and in its code', () => {
  const plainShape = shapeOf(noteWith({}));
  fc.assert(
    fc.property(words, words, (service, keyField) => {
      const tree = noteWith({ service, keyField });
      expect(shapeOf(tree)).toEqual(plainShape);
      expect(toString(tree.children[0])).toBe(`Design note: ${service.replace(/\s+/g, ' ')}`);
      expect(toString(tree)).toContain(`Key: ${keyField.replace(/\s+/g, ' ')}. One key`);
      const code = tree.children.at(-1).value;
      expect(JSON.parse(/^const SERVICE = (.*);$/m.exec(code)[1])).toBe(service);
      expect(JSON.parse(/^const KEY_FIELD = (.*);$/m.exec(code)[1])).toBe(keyField);
    }),
    { seed: 5, numRuns: 150 },
  );
});

test.each(['a b', 'a;b', '$(x)', '--help', '..', 'é', 'a\nb', '', 'a'.repeat(201)])(
  'the topic name %j never reaches a command',
  (topic) => expect(nameError('topic', topic)).toEqual(expect.any(String)),
);

test('a design that was not run claims no evidence', () => {
  expect(toString(noteWith({}))).toContain('Not measured');
});
