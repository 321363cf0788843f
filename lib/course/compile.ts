import { evaluate } from '@mdx-js/mdx';
import type { MDXContent } from 'mdx/types';
import * as jsxRuntime from 'react/jsx-runtime';
import rehypeSlug from 'rehype-slug';
import { SYNTAX_PLUGINS } from './syntax';
import type { Lesson } from './types';

export async function compileLesson({ source }: Lesson): Promise<MDXContent> {
  const compiled = await evaluate(source, {
    ...jsxRuntime,
    remarkPlugins: SYNTAX_PLUGINS,
    rehypePlugins: [rehypeSlug],
    remarkRehypeOptions: {
      footnoteLabel: 'Sources',
      footnoteLabelProperties: { className: [] },
      footnoteBackContent: '↑',
    },
  });
  return compiled.default;
}
