import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellWord } from './shell';

test('any text comes through a real shell as one unchanged word', () => {
  const words = [
    ...fc.sample(fc.string(), { seed: 1, numRuns: 300 }),
    '$(id)',
    "it's",
    '*',
    '~',
    'a\nb',
  ];
  const output = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`]);
  expect(output.toString().split('\0').slice(0, -1)).toEqual(words);
});
