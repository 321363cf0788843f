import type { ReactNode } from 'react';
import styles from './diagram.module.css';

interface Props {
  svg: string;
  alt: string;
  children?: ReactNode;
}

/** The SVG is inlined so that its classes take their colours from the theme. */
export function Diagram({ svg, alt, children }: Props): ReactNode {
  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? [];
  return (
    <figure className={styles.diagram}>
      <div
        style={{ aspectRatio: `${width} / ${height}` }}
        role="img"
        aria-label={alt}
        dangerouslySetInnerHTML={{ __html: svg }}
      />
      {children && <figcaption>{children}</figcaption>}
    </figure>
  );
}
