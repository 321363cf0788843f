import { expect, test } from 'vitest';
import { parseJavaMajor } from './prerequisites';

test.each([
  ['openjdk version "17.0.15" 2025-04-15', 17],
  ['java version "1.8.0_402"', 8],
  ['Picked up JAVA_TOOL_OPTIONS: -Xmx1g\nopenjdk version "25-ea"', 25],
  ['Unable to locate a Java Runtime.', null],
])('%j is Java %s', (output, major) => {
  expect(parseJavaMajor(output)).toBe(major);
});
