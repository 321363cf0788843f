import { evaluate } from '@mdx-js/mdx';
import type { Root } from 'mdast';
import type { MDXContent } from 'mdx/types';
import * as jsxRuntime from 'react/jsx-runtime';
import rehypeSlug from 'rehype-slug';
import { markFirstUses } from './first-uses';
import type { Term } from './glossary';
import { SYNTAX_PLUGINS } from './syntax';

export async function compileMdx(
  source: string,
  terms: Term[] = [],
): Promise<{ render: MDXContent; termsUsed: Term[] }> {
  let termsUsed: Term[] = [];
  const markTerms = () => (tree: Root) => void (termsUsed = markFirstUses(tree, terms));
  const compiled = await evaluate(source, {
    ...jsxRuntime,
    remarkPlugins: [...SYNTAX_PLUGINS, markTerms],
    rehypePlugins: [rehypeSlug],
    remarkRehypeOptions: {
      footnoteLabel: 'Sources',
      footnoteLabelProperties: { className: [] },
      footnoteBackContent: '↑',
    },
  });
  return { render: compiled.default, termsUsed };
}
