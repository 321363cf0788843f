import type { CSSProperties, ReactElement, ReactNode } from 'react';
import {
  bundledLanguages,
  codeToHtml,
  createCssVariablesTheme,
  type ShikiTransformer,
} from 'shiki';
import type { Excerpt } from '@/lib/course/types';
import styles from './code-excerpt.module.css';

const theme = createCssVariablesTheme({ variablePrefix: '--code-' });

const CHANGES: Partial<Record<string, string>> = { '+': 'added', '-': 'removed' };

/** @param isDiff whether each line begins with a plus, a minus or a space */
export async function CodeExcerpt({
  file,
  code,
  isDiff = false,
  language = file.split(/[./]/).at(-1) ?? '',
}: Excerpt & { isDiff?: boolean; language?: string }): Promise<ReactNode> {
  const lines = code.split('\n');
  const markChanges: ShikiTransformer = {
    line({ properties }, number) {
      properties['data-change'] = CHANGES[lines[number - 1]?.charAt(0) ?? ''];
    },
  };
  const lang = Object.hasOwn(bundledLanguages, language.toLowerCase())
    ? language.toLowerCase()
    : 'text';
  const transformers = isDiff ? [markChanges] : [];
  const html = await codeToHtml(code, { lang, theme, transformers, rootStyle: false });
  return (
    <figure className={`card ${styles.excerpt}`}>
      {file && <figcaption>{file}</figcaption>}
      <div
        style={{ '--lines': lines.length } as CSSProperties}
        dangerouslySetInnerHTML={{ __html: html }}
      />
    </figure>
  );
}

/** Draws a fenced block, which Markdown hands over as a `code` element inside a `pre`. */
export function FencedCode({
  children,
}: {
  children: ReactElement<{ className?: string; children?: string }>;
}): ReactNode {
  const { className = '', children: code = '' } = children.props;
  return (
    <CodeExcerpt file="" code={code.trimEnd()} language={className.replace('language-', '')} />
  );
}
