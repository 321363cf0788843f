import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  EXERCISE_NAMES,
  EXERCISES,
  numberOf,
  RECORDED_OUTCOMES,
  recordingIdOf,
} from '@/lib/check/exercises';
import { LANGUAGE_NAMES } from '@/lib/check/languages';
import { EXERCISES_DIR } from '@/lib/course/exercises';
import { recordingPath } from '@/lib/course/recordings';
import { solutionDir } from '@/lib/course/workers';
import { SCRIPTS } from '@/lib/server/check/scripts';
import { ROOT } from '../support/product';
import { KAFKAJS_DESIGNS } from '../support/worker-designs';

// The files are read one by one, since reading the course stops at the first that is missing.
const has = (file) => existsSync(join(ROOT, file));
const read = (file) => (has(file) ? readFileSync(join(ROOT, file), 'utf8') : '');
const lessons = readdirSync(join(ROOT, 'content/lessons')).map((folder) =>
  read(`content/lessons/${folder}/lesson.mdx`),
);

/** The authoring check: each part that an exercise needs beside its declaration, and has not got. */
function lacksOf(name, { stages }, number) {
  const page = `${EXERCISES_DIR}/${name}.mdx`;
  const tags = read(page).match(/(?<=^<)(Rules|Commands|Check|Hint|Solution)/gm) ?? [];
  const hintIn = (language) => read(page).split(`<InLanguage name="${language}">`)[1] ?? '';
  const scriptCount = stages?.length ?? 1;
  const verdicts = KAFKAJS_DESIGNS.filter(({ exercise }) => exercise === name).map(
    ({ verdict }) => verdict,
  );
  const parts = [
    [`${scriptCount} script(s) in lib/server/check/scripts`, SCRIPTS[name]?.length === scriptCount],
    [
      `the page ${page}, with Rules, Commands, Check, three Hints and Solution`,
      tags.join() === 'Rules,Commands,Check,Hint,Hint,Hint,Solution',
    ],
    ...LANGUAGE_NAMES.map((language) => [
      `a last hint with <Code> inside <InLanguage name="${language}">`,
      hintIn(language).split('</InLanguage>')[0].includes('<Code '),
    ]),
    [
      `the solution content/workers/typescript/${number}-${name}/worker.ts`,
      EXERCISE_NAMES[number - 1] === name && has(`${solutionDir(number)}/worker.ts`),
    ],
    ['a design that must pass, in e2e/support/worker-designs.ts', verdicts.includes('pass')],
    [
      'a design that must fail, in e2e/support/worker-designs.ts',
      verdicts.some((verdict) => verdict !== 'pass'),
    ],
    ...RECORDED_OUTCOMES.map((outcome) => recordingIdOf(name, outcome)).map((id) => [
      `a recording: npm run record -- ${id}`,
      has(recordingPath(EXERCISES_DIR, id)),
    ]),
    [
      `a lesson that links to /exercises/${name}`,
      lessons.some((source) => source.includes(`(/exercises/${name})`)),
    ],
    ['a row in docs/exercises.md', read('docs/exercises.md').includes(`| \`${name}\``)],
  ];
  return parts.filter(([, isThere]) => !isThere).map(([part]) => part);
}

test.each(EXERCISE_NAMES)('%s lacks nothing', (name) => {
  expect(lacksOf(name, EXERCISES[name], numberOf(name))).toEqual([]);
});

test('an exercise that is only declared is told every part that it lacks', () => {
  expect(lacksOf('only-declared', { stages: [{}, {}] }, 99)).toMatchInlineSnapshot(`
    [
      "2 script(s) in lib/server/check/scripts",
      "the page content/exercises/only-declared.mdx, with Rules, Commands, Check, three Hints and Solution",
      "a last hint with <Code> inside <InLanguage name="typescript">",
      "a last hint with <Code> inside <InLanguage name="python">",
      "a last hint with <Code> inside <InLanguage name="go">",
      "a last hint with <Code> inside <InLanguage name="java">",
      "the solution content/workers/typescript/99-only-declared/worker.ts",
      "a design that must pass, in e2e/support/worker-designs.ts",
      "a design that must fail, in e2e/support/worker-designs.ts",
      "a recording: npm run record -- exercise-only-declared-fail",
      "a recording: npm run record -- exercise-only-declared-pass",
      "a lesson that links to /exercises/only-declared",
      "a row in docs/exercises.md",
    ]
  `);
});
