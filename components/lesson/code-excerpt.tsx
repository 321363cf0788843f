import type { CSSProperties, ReactNode } from 'react';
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
}: Excerpt & { isDiff?: boolean }): Promise<ReactNode> {
  const extension = file.split('.').at(-1) ?? '';
  const lines = code.split('\n');
  const markChanges: ShikiTransformer = {
    line({ properties }, number) {
      properties['data-change'] = CHANGES[lines[number - 1]?.charAt(0) ?? ''];
    },
  };
  const lang = extension in bundledLanguages ? extension : 'ts';
  const html = await codeToHtml(code, { lang, theme, transformers: isDiff ? [markChanges] : [] });
  return (
    <figure className={styles.excerpt}>
      <figcaption>{file}</figcaption>
      <div
        style={{ '--lines': lines.length } as CSSProperties}
        dangerouslySetInnerHTML={{ __html: html }}
      />
    </figure>
  );
}
