import type { ReactNode } from 'react';
import type { Picture } from '@/lib/course/types';
import { siteUrl } from '@/lib/lab/site-url';
import styles from './diagram.module.css';

/** The SVG is inlined so that its classes take their colours from the theme. */
export function InlineSvg({ svg, alt }: { svg: string; alt: string }): ReactNode {
  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? [];
  return (
    <div
      style={{ aspectRatio: `${width} / ${height}` }}
      role="img"
      aria-label={alt}
      dangerouslySetInnerHTML={{ __html: svg }}
    />
  );
}

export function Image({ picture, alt }: { picture: Picture; alt: string }): ReactNode {
  const { name, width, height } = picture;
  const src = siteUrl(`/images/${name}`);
  return <img className={styles.image} loading="lazy" {...{ src, alt, width, height }} />;
}

export function Diagram({
  caption,
  children,
}: Record<'caption' | 'children', ReactNode>): ReactNode {
  return (
    <figure className={`stack ${styles.drawn} ${styles.diagram}`}>
      {children}
      {caption && <figcaption className="secondary">{caption}</figcaption>}
    </figure>
  );
}
