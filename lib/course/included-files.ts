import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Nodes } from 'mdast';
import { Mistake } from './mistakes';
import { attribute, type Tag } from './tags';
import type { Excerpt, Picture } from './types';

/** A marker is a comment in any usual style, such as `// #region a`, `# region a` or `<!-- #endregion -->`. */
export const MARKER =
  /^\s*(?:\/\/|#|--|;+|%|\/\*|<!--)\s*#?(?:region\s+([\w.-]*\w)|endregion)\s*(?:\*\/|-->)?\s*$/;
const PNG_SIGNATURE = '89504e470d0a1a0a';

function readIncluded(node: Nodes, dir: string, file: string): Buffer {
  const path = join(dir, file);
  if (file.split('/').includes('..') || !existsSync(path)) {
    throw new Mistake(node, `there is no file ${file}`);
  }
  return readFileSync(path);
}

/** Cuts `file#region` out of the running source, so that a lesson's code cannot drift from it. */
export function readExcerpt(tag: Tag, rootDir: string): Excerpt {
  const [file = '', region = ''] = attribute(tag, 'from').split('#');
  const lines = readIncluded(tag, rootDir, file).toString().split(/\r?\n/);
  // A region may hold others, whose markers are left out.
  const markers = lines.map((line) => MARKER.exec(line));
  const start = markers.findIndex((marker) => marker?.[1] === region);
  let depth = 0;
  const end = markers.findIndex((marker, index) => {
    if (marker && index >= start) depth += marker[1] ? 1 : -1;
    return index > start && depth === 0;
  });
  if (start < 0 || end < 0) throw new Mistake(tag, `${file} has no "// #region ${region}"`);
  const indent = lines[start]?.search(/\S/);
  const body = lines
    .filter((_, index) => index > start && index < end && !markers[index])
    .map((line) => line.slice(indent));
  return { file, code: body.join('\n').trimEnd() };
}

export function isPng(file: string): boolean {
  return /\.png$/i.test(file);
}

export function readDiagram(tag: Tag, lessonDir: string): string {
  const file = attribute(tag, 'src');
  if (!file.endsWith('.svg'))
    throw new Mistake(tag, 'a diagram is an .svg or a .png file beside the lesson');
  return readIncluded(tag, lessonDir, file).toString();
}

/** Its size is read now, so that the page keeps room for it. */
export function readPicture(node: Nodes, lessonDir: string, file: string): Picture {
  const bytes = readIncluded(node, lessonDir, file);
  if (bytes.length < 24 || bytes.toString('hex', 0, 8) !== PNG_SIGNATURE)
    throw new Mistake(node, `${file} is not a PNG image`);
  return {
    path: join(lessonDir, file),
    name: `${createHash('sha256').update(bytes).digest('hex').slice(0, 16)}.png`,
    width: bytes.readUInt32BE(16),
    height: bytes.readUInt32BE(20),
  };
}
