import type { ReactNode, Ref } from 'react';
import diagram from '../lesson/diagram.module.css';
import { useIsHydrated } from '../site/use-is-hydrated';
import styles from './model.module.css';

/** Every picture is drawn this wide, so that its text is as large on a phone as the page's. */
export const WIDTH = 360;

interface Props {
  title: string;
  /** The picture's height, beside its `WIDTH`. */
  height: number;
  /** All that the picture shows, in words. */
  caption: string;
  controls?: ReactNode;
  /** Sliders that lie along the picture, and must line up with it. */
  rails?: ReactNode;
  children: ReactNode;
  ref?: Ref<HTMLElement>;
}

export function ModelFrame(props: Props): ReactNode {
  const { title, height, caption, controls, rails, children, ref } = props;
  return (
    <figure ref={ref} aria-label={`Model: ${title}`} className={`${diagram.drawn} ${styles.model}`}>
      <p className={styles.title} aria-hidden>
        <span className="eyebrow">Model</span> {title}
      </p>
      {/* A slider that is moved before the page's script has run would change nothing. */}
      <fieldset disabled={!useIsHydrated()}>
        <svg viewBox={`0 0 ${WIDTH} ${height}`} aria-hidden>
          {children}
        </svg>
        {rails}
        {controls && <div className={styles.controls}>{controls}</div>}
      </fieldset>
      <figcaption aria-live="polite">{caption}</figcaption>
    </figure>
  );
}
