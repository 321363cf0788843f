import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { visit } from 'unist-util-visit';
import { z } from 'zod';
import { EXERCISE_NAMES, EXERCISES } from '../check/exercises';
import { LANGUAGE_NAMES, LANGUAGES } from '../check/languages';
import { readExcerpt } from './included-files';
import { readFrontMatter, refuseStraySyntax, type Mention } from './lesson';
import { lineOf, Mistake, type MistakeList } from './mistakes';
import { sectionsOf } from './sections';
import { parseMdx } from './syntax';
import { attribute, checkTag, EXERCISE_TAG_ATTRIBUTES } from './tags';
import type { ExercisePage } from './types';

export const EXERCISES_DIR = 'content/exercises';

const text = z.string().trim().min(1);
const frontMatterSchema = z.strictObject({ description: text, goal: text });

export interface ExerciseFile {
  file: string;
  page: ExercisePage;
  links: Mention[];
}

function readPage(
  rootDir: string,
  name: ExercisePage['name'],
  mistakes: MistakeList,
): ExerciseFile[] {
  const file = `${EXERCISES_DIR}/${name ?? 'introduction'}.mdx`;
  const source = readFileSync(join(rootDir, file), 'utf8');
  const tree = mistakes.attempt(file, () => parseMdx(source));
  const frontMatter =
    tree && mistakes.attempt(file, () => readFrontMatter(tree, frontMatterSchema));
  if (!tree || !frontMatter) return [];

  const links: Mention[] = [];
  const excerpts: ExercisePage['excerpts'] = {};
  visit(tree, (node) => {
    mistakes.attempt(file, () => {
      refuseStraySyntax(node);
      if (node.type === 'link') links.push({ value: node.url, line: lineOf(node) });
      if (node.type !== 'mdxJsxFlowElement' && node.type !== 'mdxJsxTextElement') return;
      const tag = checkTag(node, EXERCISE_TAG_ATTRIBUTES);
      if (tag === 'Code') excerpts[attribute(node, 'from')] = readExcerpt(node, rootDir);
      if (tag === 'InLanguage' && !Object.hasOwn(LANGUAGES, attribute(node, 'name')))
        throw new Mistake(node, `unknown language; the languages are ${LANGUAGE_NAMES.join(', ')}`);
    });
  });
  const path = name ? `/exercises/${name}` : '/exercises';
  const title = name ? EXERCISES[name].title : 'Write it yourself';
  return [
    {
      file,
      links,
      page: { name, path, title, ...frontMatter, source, excerpts, sections: sectionsOf(tree) },
    },
  ];
}

/** The introduction, then each exercise in order. A course need not have them. */
export function readExercises(rootDir: string, mistakes: MistakeList): ExerciseFile[] {
  if (!existsSync(join(rootDir, EXERCISES_DIR))) return [];
  return [null, ...EXERCISE_NAMES].flatMap((name) => readPage(rootDir, name, mistakes));
}
