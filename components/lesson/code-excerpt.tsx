import type { CSSProperties, ReactNode } from 'react';
import { codeToHtml, createCssVariablesTheme } from 'shiki';
import type { Excerpt } from '@/lib/course/types';
import styles from './code-excerpt.module.css';

const theme = createCssVariablesTheme({ variablePrefix: '--code-' });

export async function CodeExcerpt({ file, code }: Excerpt): Promise<ReactNode> {
  const html = await codeToHtml(code, { lang: 'ts', theme });
  return (
    <figure className={styles.excerpt}>
      <figcaption>{file}</figcaption>
      <div
        style={{ '--lines': code.split('\n').length } as CSSProperties}
        dangerouslySetInnerHTML={{ __html: html }}
      />
    </figure>
  );
}
