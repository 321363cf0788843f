import { createProcessor } from '@mdx-js/mdx';
import type { Root } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import { Mistake } from './mistakes';

export const SYNTAX_PLUGINS = [remarkFrontmatter, remarkGfm];

const parser = createProcessor({ remarkPlugins: SYNTAX_PLUGINS });

export function parseMdx(source: string): Root {
  try {
    return parser.parse(source);
  } catch (error) {
    const { line, message } = error as Error & { line?: number };
    // An unclosed tag has its place only in the message.
    throw new Mistake(line ?? Number(/\((\d+):\d+/.exec(message)?.[1] ?? 1), message);
  }
}
