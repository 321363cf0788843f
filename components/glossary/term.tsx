import type { ReactNode } from 'react';
import type { Term } from '@/lib/course/glossary';
import styles from './glossary.module.css';
import { Link } from '../site/link';

// The browser's own popovers work by mouse, touch and keyboard, and need no script.

const popoverId = (termId: string): string => `definition-of-${termId}`;

/** Without children it is a small mark, for a term that is already a link. */
export function TermButton({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  return (
    <span className={styles.joined}>
      <button
        type="button"
        popoverTarget={popoverId(id)}
        className={children ? `plain ${styles.term}` : `plain screen-only ${styles.mark}`}
      >
        {children ?? (
          <span className="visually-hidden">{` (define ${id.replaceAll('-', ' ')})`}</span>
        )}
      </button>
    </span>
  );
}

export function Definitions({ terms }: { terms: Term[] }): ReactNode {
  return terms.map(({ id, term, definition, see }) => (
    <div
      key={id}
      id={popoverId(id)}
      popover="auto"
      role="note"
      className={`card floating ${styles.definition}`}
    >
      <p>
        <strong>{term}.</strong> {definition}
      </p>
      <p>
        <Link href={see}>Where it is taught</Link> <Link href={`/glossary#${id}`}>Glossary</Link>
      </p>
    </div>
  ));
}
