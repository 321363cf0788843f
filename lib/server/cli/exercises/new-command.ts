import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CLOCKS } from '../../../check/clocks';
import { EXERCISE_NAMES } from '../../../check/exercises';
import { LANGUAGES, type LanguageName } from '../../../check/languages';
import { messageOf } from '../../errors';
import { shellWord } from '../../process/shell';
import { PACKAGE_DIR, programAsTyped } from '../program';

const WORKERS_DIR = join(PACKAGE_DIR, 'content/workers');

function starterFiles(language: LanguageName): Map<string, string> {
  const { label, setUp, command, source, generated } = LANGUAGES[language];
  const dir = join(WORKERS_DIR, language, 'naive');
  const clocks = CLOCKS.map(({ what, time }) => `- ${what} ${time}.`).join('\n');
  const blanks: Record<string, string> = { label, setUp, command, source, clocks };
  const readme = readFileSync(join(WORKERS_DIR, 'starter-readme.md'), 'utf8');
  return new Map([
    ...readdirSync(dir, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(dir, name)).isFile())
      .map((name) => [name, readFileSync(join(dir, name), 'utf8')] as const),
    ['README.md', readme.replace(/\{\{(\w+)\}\}/g, (_all, name: string) => blanks[name] ?? '')],
    ['.gitignore', generated.map((name) => `${name}\n`).join('')],
  ]);
}

/** Writes all of a naive worker or none of it, and resolves with what to do next. */
export async function writeStarter(dir: string, language: LanguageName): Promise<string> {
  const files = starterFiles(language);
  const { label, setUp, command } = LANGUAGES[language];
  if (dir.trim() === '') throw new Error('Name the folder to write the worker in.');
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Error(`“${dir}” is a file. Name a new or empty folder.`);
  const taken = [...files.keys()].filter((name) =>
    lstatSync(join(dir, name), { throwIfNoEntry: false }),
  );
  if (taken.length > 0)
    throw new Error(
      `Nothing was written, because “${dir}” already has ${taken.join(', ')}. Name a new or empty folder.`,
    );

  try {
    for (const [name, text] of files) {
      await mkdir(dirname(join(dir, name)), { recursive: true });
      await writeFile(join(dir, name), text, { flag: 'wx' });
    }
  } catch (cause) {
    throw new Error(`The worker could not be written in “${dir}”: ${messageOf(cause)}`, { cause });
  }
  return [
    `✓ A naive ${label} worker is in ${dir}. It runs, and fails the first exercise:\n`,
    `  cd ${shellWord(dir)}`,
    `  ${setUp}`,
    `  ${programAsTyped()} check ${EXERCISE_NAMES[0]} -- ${command}`,
  ].join('\n');
}
