import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Nodes, Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { z } from 'zod';
import { MODEL_NAMES } from '../lab/models/names';
import { readCard } from './cards';
import { isPng, readDiagram, readExcerpt, readPicture } from './included-files';
import { readLab } from './labs';
import { lineOf, Mistake, type MistakeList } from './mistakes';
import { proseOf, sectionsOf } from './sections';
import { parseMdx } from './syntax';
import { attribute, checkTag, TAG_ATTRIBUTES, type Tag } from './tags';
import type { Lesson } from './types';
import { filledText, YamlBlock } from './yaml-block';

const WORDS_PER_MINUTE = 200;

const frontMatterSchema = z.strictObject({
  title: filledText,
  description: filledText,
  goal: filledText,
});

export interface Mention {
  value: string;
  line: number;
}

/** A lesson, with what can be checked only once all lessons are read. */
export interface LessonFile {
  file: string;
  lesson: Lesson;
  ids: Mention[];
  links: Mention[];
}

export function readFrontMatter<Schema extends z.ZodObject>(
  { children: [first] }: Root,
  schema: Schema,
): z.output<Schema> {
  if (first?.type !== 'yaml') {
    const keys = new Intl.ListFormat('en-GB').format(Object.keys(schema.shape));
    throw new Mistake(1, `a lesson starts with front matter: ${keys}`);
  }
  return new YamlBlock(first.value, lineOf(first)).parse(schema) as z.output<Schema>;
}

function readTag(tag: Tag, { lesson, ids }: LessonFile, rootDir: string): void {
  const name = checkTag(tag, TAG_ATTRIBUTES);
  if (name === 'Choice' || name === 'Recall' || name === 'Lab') {
    ids.push({ value: attribute(tag, 'id'), line: lineOf(tag) });
  }
  if (name === 'Choice' || name === 'Recall') {
    const { card, text } = readCard(tag);
    lesson.cards.push(card);
    lesson.cardTexts[card.id] = text;
  }
  if (name === 'Lab') lesson.labs.push(readLab(tag, lesson.dir));
  if (name === 'SayIt') lesson.sayIt = proseOf(tag);
  if (name === 'Code') lesson.excerpts[attribute(tag, 'from')] = readExcerpt(tag, rootDir);
  if (name === 'Diagram') {
    const src = attribute(tag, 'src');
    if (isPng(src)) lesson.pictures[src] = readPicture(tag, lesson.dir, src);
    else lesson.diagrams[src] = readDiagram(tag, lesson.dir);
  }
  if (name === 'Model' && !MODEL_NAMES.some((known) => known === attribute(tag, 'name')))
    throw new Mistake(tag, `unknown model; the models are ${MODEL_NAMES.join(', ')}`);
}

export function refuseStraySyntax(node: Nodes): void {
  const isComment = 'value' in node && /^\s*\/\*[^]*\*\/\s*$/.test(node.value);
  if (node.type === 'mdxjsEsm') throw new Mistake(node, 'a lesson cannot import or export');
  if (node.type.endsWith('Expression') && !isComment) {
    throw new Mistake(node, 'a lesson runs no JavaScript; for a brace, write \\{');
  }
  if (node.type === 'image') throw new Mistake(node, 'use <Diagram> for a picture');
  const footnote = node.type === 'text' && /\[\^[\w-]+\]/.exec(node.value);
  if (footnote) throw new Mistake(node, `the footnote ${footnote[0]} is not defined`);
}

/** @param folder such as `07-priority-lanes` */
export function readLesson(rootDir: string, folder: string, mistakes: MistakeList): LessonFile {
  const file = `content/lessons/${folder}/lesson.mdx`;
  const source = readFileSync(join(rootDir, file), 'utf8').replace(/^\uFEFF/, '');
  const tree = mistakes.attempt(file, () => parseMdx(source));
  const frontMatter =
    tree && mistakes.attempt(file, () => readFrontMatter(tree, frontMatterSchema));
  const lesson: Lesson = {
    dir: join(rootDir, dirname(file)),
    slug: folder.replace(/^\d+-/, ''),
    number: parseInt(folder),
    ...(frontMatter ?? { title: '', description: '', goal: '' }),
    readingMinutes: 0,
    source,
    sections: [],
    sayIt: '',
    cards: [],
    cardTexts: {},
    labs: [],
    excerpts: {},
    diagrams: {},
    pictures: {},
  };
  const result: LessonFile = { file, lesson, ids: [], links: [] };
  if (!tree) return result;

  lesson.sections = sectionsOf(tree);
  let wordCount = 0;
  visit(tree, (node) => {
    mistakes.attempt(file, () => {
      if (node.type === 'image' && isPng(node.url)) {
        if (!node.alt?.trim())
          throw new Mistake(node, 'say what the picture shows, between the brackets');
        lesson.pictures[node.url] = readPicture(node, lesson.dir, node.url);
        return;
      }
      refuseStraySyntax(node);
      if (node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement') {
        readTag(node, result, rootDir);
      } else if (node.type === 'link' || node.type === 'definition') {
        result.links.push({ value: node.url, line: lineOf(node) });
      } else if (node.type === 'paragraph') {
        wordCount += toString(node).split(/\s+/).length;
      }
    });
  });
  lesson.readingMinutes = Math.ceil(wordCount / WORDS_PER_MINUTE);
  return result;
}
