import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExercises } from './exercises';
import { readGlossary } from './glossary';
import { readLesson, type LessonFile, type Mention } from './lesson';
import { MistakeList } from './mistakes';
import { readSearchHints } from './search-hints';
import type { Course, Section } from './types';
import { YamlBlock } from './yaml-block';

const GLOSSARY_FILE = 'content/glossary.yaml';
const SEARCH_FILE = 'content/search.yaml';
const FOLDER_NAME = /^\d+(-[a-z0-9]+)+$/;

/** Stored progress refers to cards and labs by id alone, so an id is unique across the course. */
function checkIds(files: LessonFile[], mistakes: MistakeList): void {
  const firstUses = new Map<string, string>();
  for (const { file, ids } of files) {
    for (const { value, line } of ids) {
      const firstUse = firstUses.get(value);
      if (firstUse) mistakes.add(file, line, `duplicate id "${value}", first used at ${firstUse}`);
      else firstUses.set(value, `${file}:${line}`);
    }
  }
}

interface LinkSource {
  file: string;
  links: Mention[];
  /** The page that the file becomes, if it becomes one. */
  page?: { path: string; sections: Section[] };
  ids?: Mention[];
}

function checkLinks(sources: LinkSource[], rootDir: string, mistakes: MistakeList): void {
  const anchorsByPath = new Map(
    sources.map(({ page, ids = [] }) => [
      page?.path,
      [
        ...(page?.sections ?? []).flatMap(({ heading }) => heading?.id ?? []),
        ...ids.map(({ value }) => value),
      ],
    ]),
  );
  const isAlive = (path: string, anchor: string | undefined): boolean => {
    const anchors = anchorsByPath.get(path);
    if (anchors) return !anchor || anchors.includes(anchor);
    return path.startsWith('/') && existsSync(join(rootDir, 'app', path, 'page.tsx'));
  };
  for (const { file, page, links } of sources) {
    for (const { value, line } of links) {
      if (/^(https?|mailto):/.test(value)) continue;
      const [path, anchor] = value.replace(/\?[^#]*/, '').split('#');
      if (!isAlive(path || (page?.path ?? ''), anchor)) {
        mistakes.add(file, line, `dead link ${value}`);
      }
    }
  }
}

/** Reads every lesson in order. Throws with the file and line of every mistake. */
export function readCourse(rootDir: string): Course {
  const mistakes = new MistakeList();
  const files: LessonFile[] = [];
  const lessonsDir = join(rootDir, 'content/lessons');
  for (const folder of readdirSync(lessonsDir).filter((name) => !name.startsWith('.'))) {
    if (!FOLDER_NAME.test(folder) || !existsSync(join(lessonsDir, folder, 'lesson.mdx'))) {
      mistakes.add(`content/lessons/${folder}`, 1, 'a lesson lives in NN-its-slug/lesson.mdx');
      continue;
    }
    const next = readLesson(rootDir, folder, mistakes);
    const twin = files.find(({ lesson }) => lesson.slug === next.lesson.slug);
    if (twin) mistakes.add(next.file, 1, `${twin.file} has the same slug`);
    files.push(next);
  }
  checkIds(files, mistakes);
  // A course need not have a glossary, search hints or a summary.
  const textOf = (file: string, otherwise: string): string =>
    existsSync(join(rootDir, file)) ? readFileSync(join(rootDir, file), 'utf8') : otherwise;
  const yamlOf = (file: string, empty: string): YamlBlock => new YamlBlock(textOf(file, empty), 0);
  const glossary = mistakes.attempt(GLOSSARY_FILE, () => readGlossary(yamlOf(GLOSSARY_FILE, '[]')));
  const hints = mistakes.attempt(SEARCH_FILE, () => readSearchHints(yamlOf(SEARCH_FILE, '{}')));
  const exercises = readExercises(rootDir, mistakes);
  const linkSources = [
    ...files.map(({ lesson: { slug, sections }, ...source }) => ({
      ...source,
      page: { path: `/lessons/${slug}`, sections },
    })),
    ...exercises,
    { file: GLOSSARY_FILE, links: glossary?.links ?? [] },
    { file: SEARCH_FILE, links: hints?.links ?? [] },
  ];
  checkLinks(linkSources, rootDir, mistakes);
  mistakes.throwIfAny();
  return {
    lessons: files.map(({ lesson }) => lesson).sort((a, b) => a.number - b.number),
    exercises: exercises.map(({ page }) => page),
    terms: glossary!.terms,
    searchHints: hints!.searchHints,
    summarySource: textOf('content/summary.md', ''),
  };
}
