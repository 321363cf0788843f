import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mistake } from './mistakes';
import { attribute, type Tag } from './tags';
import type { Excerpt } from './types';

function readIncluded(tag: Tag, dir: string, file: string): string {
  const path = join(dir, file);
  if (file.split('/').includes('..') || !existsSync(path)) {
    throw new Mistake(tag, `there is no file ${file}`);
  }
  return readFileSync(path, 'utf8');
}

/** Cuts `file#region` out of the running source, so that a lesson's code cannot drift from it. */
export function readExcerpt(tag: Tag, rootDir: string): Excerpt {
  const [file = '', region = ''] = attribute(tag, 'from').split('#');
  const lines = readIncluded(tag, rootDir, file).split(/\r?\n/);
  const start = lines.findIndex((line) => line.trim() === `// #region ${region}`);
  // A region may hold others, whose markers are left out.
  const markers = lines.map((line) => /^\s*\/\/ #(region |endregion)/.exec(line)?.[1]);
  let depth = 0;
  const end = markers.findIndex((marker, index) => {
    if (marker && index >= start) depth += marker === 'endregion' ? -1 : 1;
    return index > start && depth === 0;
  });
  if (start < 0 || end < 0) throw new Mistake(tag, `${file} has no "// #region ${region}"`);
  const indent = lines[start]?.indexOf('//');
  const body = lines
    .filter((_, index) => index > start && index < end && !markers[index])
    .map((line) => line.slice(indent));
  return { file, code: body.join('\n') };
}

export function readDiagram(tag: Tag, lessonDir: string): string {
  const file = attribute(tag, 'src');
  if (!file.endsWith('.svg')) throw new Mistake(tag, 'a diagram is an .svg file beside the lesson');
  return readIncluded(tag, lessonDir, file);
}
