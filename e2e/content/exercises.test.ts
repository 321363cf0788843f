import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCourse } from '@/lib/course/course';
import { EXERCISES_DIR } from '@/lib/course/exercises';
import { readRecording } from '@/lib/course/recordings';
import { readSolutionDiff } from '@/lib/course/workers';
import { EXERCISE_NAMES } from '@/lib/check/exercises';
import { RULES } from '@/lib/check/rules';
import { CHECKS_TO_RECORD } from '../record/checks';
import { ROOT } from '../support/product';

const { lessons, exercises } = readCourse(ROOT);

test('each rule leads to a heading that exists', () => {
  const pages = [
    ...lessons.map(({ slug, sections }) => ({ path: `/lessons/${slug}`, sections })),
    ...exercises,
  ];
  const hrefs = pages.flatMap(({ path, sections }) =>
    sections.map(({ heading }) => `${path}#${heading?.id}`),
  );
  expect(Object.values(RULES).filter(({ lesson }) => !hrefs.includes(lesson))).toEqual([]);
});

test.each(EXERCISE_NAMES)('the solution of %s is a small step', (name) => {
  const addedCount = readSolutionDiff(ROOT, name).code.match(/^\+/gm).length;
  expect(addedCount).toBeLessThanOrEqual(60);
});

test.each(CHECKS_TO_RECORD)('$id is a recording of that', ({ id, exercise, outcome }) => {
  const { report } = readRecording(join(ROOT, EXERCISES_DIR), id);
  expect(report).toMatchObject({ exercise, verdict: { outcome } });
  expect(report.ticks.length).toBeGreaterThan(0);
  if (outcome === 'fail') expect(Object.keys(RULES)).toContain(report.verdict.rule);
});
