import type { ReactNode } from 'react';
import type { Term } from '@/lib/course/types';
import styles from './glossary.module.css';

export function Glossary({ terms }: { terms: Term[] }): ReactNode {
  return (
    <dl className={styles.glossary}>
      {terms.map(({ id, term, definition, see }) => (
        <div key={id} id={id}>
          <dt>{term}</dt>
          <dd>
            {definition}{' '}
            <a href={see}>
              Where it is taught<span className="visually-hidden">{`: ${term}`}</span>
            </a>
          </dd>
        </div>
      ))}
    </dl>
  );
}
