import { createProcessor } from '@mdx-js/mdx';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { toString } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { readProjectSources } from '@/lib/course/workers';
import { LANGUAGE_NAMES, LANGUAGES } from '@/lib/check/languages';
import { EXAMPLE_SETTINGS as EXAMPLE } from '@/lib/planner/demands.test-data';
import { EXAMPLE_NAMES, nameError, topicsOf } from '@/lib/planner/names';
import { designNote } from '@/lib/lab/design/note';
import { planFor } from '@/lib/planner/plan';
import { projectFiles, SHIPPING, zipOf } from '@/lib/planner/project/project';
import { ROOT } from '../support/product';

const markdown = createProcessor({ format: 'md', remarkPlugins: [remarkGfm] });
const EXISTING = { existingTopic: 'mail', existingGroup: 'senders' };

function exportsWith(changedNames = {}, change = {}, language = 'go') {
  const [demand, names] = [
    { ...EXAMPLE, ...change },
    { ...EXAMPLE_NAMES, ...changedNames },
  ];
  const plan = planFor(demand);
  const files = projectFiles(readProjectSources(ROOT, language), { plan, names, language });
  return { note: designNote(demand, plan, names, null), files, topics: topicsOf(plan, names) };
}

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
  '{{run}}',
  '$&',
  'é',
  'www.example.com',
  'http://example.com',
  'a@example.com',
];
const words = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join('').trim())
  .filter(Boolean);

test('the reader’s words stay text in the note and in every file of the project', () => {
  const plain = exportsWith(EXISTING);
  const plainShapes = [plain.note, plain.files['README.md']].map((text) =>
    shapeOf(markdown.parse(text)),
  );
  const check = (service, keyField, existingGroup) => {
    const { note, files } = exportsWith({ ...EXISTING, service, keyField, existingGroup });
    for (const [index, text] of [note, files['README.md']].entries()) {
      const tree = markdown.parse(text);
      expect(shapeOf(tree)).toEqual(plainShapes[index]);
      for (const name of [service, keyField, existingGroup])
        expect(toString(tree)).toContain(name.replace(/\s+/g, ' '));
    }
    expect(JSON.parse(files['plan.json'])).toMatchObject({
      service,
      keyField,
      bulk: { group: existingGroup },
    });
    const changed = Object.keys(files).filter((path) => files[path] !== plain.files[path]);
    expect(changed.sort()).toEqual(['README.md', 'plan.json']);
  };
  fc.assert(fc.property(words, words, words, check), { seed: 5, numRuns: 60 });
});

test.each(['a b', 'a;b', '$(x)', '--help', '..', 'é', 'a\nb', '', 'a'.repeat(201)])(
  'the topic name %j never reaches a command',
  (topic) => {
    const names = { ...EXAMPLE_NAMES, topic, existingTopic: topic };
    expect(nameError('topic', names, false)).toEqual(expect.any(String));
    expect(nameError('existingTopic', names, true)).toEqual(expect.any(String));
  },
);

test('an existing topic needs its group, since a new one would send its mail again', () => {
  expect(nameError('existingGroup', { ...EXAMPLE_NAMES, existingTopic: 'mail' }, true)).toMatch(
    /again/,
  );
});

test('a design that was not run claims no evidence, and its note points to the project', () => {
  expect(exportsWith().note).toMatch(/Not measured[^]*Export project/);
});

test.each(LANGUAGE_NAMES)(
  'the %s project is the finished worker, as it stands in the course',
  (language) => {
    const { files } = exportsWith({}, {}, language);
    const sources = readProjectSources(ROOT, language);
    const zipped = Object.entries(unzipSync(zipOf(files))).map(([path, bytes]) => [
      path,
      strFromU8(bytes),
    ]);
    expect(Object.fromEntries(zipped)).toEqual(files);
    const { 'plan.json': plan, 'README.md': readme, ...code } = sources;
    expect(files).toMatchObject(code);
    expect(JSON.parse(files['plan.json'])).toEqual(JSON.parse(plan));
    expect(Object.keys(code)).toEqual(
      expect.arrayContaining([LANGUAGES[language].source, SHIPPING[language].providerFile]),
    );
    expect([readme, files['README.md']].map((text) => text.includes('{{'))).toEqual([true, false]);
    expect(files['README.md'].includes('KafkaJS is unmaintained')).toBe(language === 'typescript');
  },
);

test.each([
  [
    { existingPartitions: 5 },
    'kept',
    'mail',
    'senders',
    /Start the new workers[^]*Stop the old[^]*Route urgent/,
  ],
  [
    { existingPartitions: 1, handlerMs: 900, targetMs: 5e3 },
    'grown',
    'mail',
    'senders',
    /zero lag, and grow/,
  ],
  [
    { existingPartitions: 5, ordering: 'total', burst: 0, handlerMs: 5 },
    'replaced',
    'mail.v2',
    'mail.v2.workers',
    /cannot lose/,
  ],
])('with %j the existing topic is %s', (change, existing, topic, groupId, steps) => {
  const { topics, note, files } = exportsWith(EXISTING, change);
  expect(topics).toMatchObject({ existing, bulk: { topic, groupId } });
  expect(note).toMatch(steps);
  expect(files['README.md']).toMatch(steps);
});

test('no alert counts on partitions that the reader has not confirmed', () => {
  const ruleOf = (change) =>
    /lane="bulk"\}\) or vector\(0\)\) < (\d+)/.exec(
      exportsWith(EXISTING, change).files['alerts.yml'],
    )[1];
  expect([ruleOf({}), ruleOf({ existingPartitions: 5 })]).toEqual(['1', '5']);
});
