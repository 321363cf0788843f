import { afterAll } from 'vitest';
import { check, verdictIn } from '../support/checks';
import { Product } from '../support/product';

export const course = new Product();
afterAll(() => course.pressCtrlC());
export const { url, broker } = await course.ready();

/** Takes the test's own `expect`, because these tests run side by side. Resolves with the last exercise. */
export async function expectVerdict(expect, exercise, worker, verdict) {
  const summary = await check(course, exercise, worker);
  expect(verdictIn(summary), summary.printed).toBe(verdict);
  expect(summary.exitCode).toBe(verdict === 'pass' ? 0 : 1);
  return summary.exercises.at(-1);
}
