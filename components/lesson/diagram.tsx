import type { ReactNode } from 'react';
import type { Picture } from '@/lib/course/types';
import { siteUrl } from '@/lib/lab/site-url';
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

export function Image({ picture, alt }: { picture: Picture; alt: string }): ReactNode {
  const { name, width, height } = picture;
  const src = siteUrl(`/images/${name}`);
  return <img className={styles.image} loading="lazy" {...{ src, alt, width, height }} />;
}

export function ImageFigure({
  picture,
  alt,
  children,
}: Omit<Props, 'svg'> & { picture: Picture }): ReactNode {
  return (
    <figure className={styles.diagram}>
      <Image picture={picture} alt={alt} />
      {children && <figcaption>{children}</figcaption>}
    </figure>
  );
}
