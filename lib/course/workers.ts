import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { structuredPatch } from 'diff';
import { EXERCISE_NAMES, numberOf, type ExerciseName } from '../lab/check/exercises';
import { LANGUAGES, type LanguageName } from '../lab/check/languages';
import type { Excerpt } from './types';

export const WORKERS_DIR = 'content/workers';

/** The folder of the TypeScript worker that passes this many exercises. */
export function solutionDir(passedCount: number): string {
  const name = EXERCISE_NAMES[passedCount - 1];
  return `${WORKERS_DIR}/typescript/${name ? `${passedCount}-${name}` : 'naive'}`;
}

export function finishedDir(language: LanguageName): string {
  return language === 'typescript'
    ? solutionDir(EXERCISE_NAMES.length)
    : `${WORKERS_DIR}/${language}/finished`;
}

/** The step from the previous solution, cut from the files that the tests run. */
export function readSolutionDiff(rootDir: string, name: ExerciseName): Excerpt {
  const file = LANGUAGES.typescript.source;
  const read = (passedCount: number): string =>
    readFileSync(join(rootDir, solutionDir(passedCount), file), 'utf8');
  const { hunks } = structuredPatch(
    file,
    file,
    read(numberOf(name) - 1),
    read(numberOf(name)),
    '',
    '',
    { context: 2 },
  );
  return { file, code: hunks.map(({ lines }) => lines.join('\n')).join('\n  ⋮\n') };
}

/** The source files of a finished worker, with the one that starts it first. */
export function readFinishedWorker(rootDir: string, language: LanguageName): Excerpt[] {
  const dir = join(rootDir, finishedDir(language));
  const { source } = LANGUAGES[language];
  const others = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter(
    (file) => extname(file) === extname(source) && file !== source,
  );
  return [source, ...others.sort()].map((file) => ({
    file,
    code: readFileSync(join(dir, file), 'utf8').trimEnd(),
  }));
}
