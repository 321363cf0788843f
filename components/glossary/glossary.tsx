import type { ReactNode } from 'react';
import type { Term } from '@/lib/course/glossary';
import styles from './glossary.module.css';
import { Link } from '../site/link';

function NameList({
  label,
  names,
  isCode = false,
  isOnePerLine = false,
}: {
  label: string;
  names: string[];
  isCode?: boolean;
  isOnePerLine?: boolean;
}): ReactNode {
  if (names.length === 0) return null;
  return (
    <div className={isOnePerLine ? undefined : styles.runIn}>
      <dt>{label}</dt>
      {names.map((name) => (
        <dd key={name}>{isCode ? <code>{name}</code> : name}</dd>
      ))}
    </div>
  );
}

function TradeNames({ term: { aka, settings, symptoms, errors } }: { term: Term }): ReactNode {
  if ([aka, Object.keys(settings), symptoms, errors].flat().length === 0) return null;
  return (
    <dl className={`secondary ${styles.names}`}>
      <NameList label="Other names" names={aka} />
      {Object.entries(settings).map(([owner, names]) => (
        <NameList key={owner} label={owner} names={names} isCode />
      ))}
      <NameList label="Symptoms" names={symptoms} isOnePerLine />
      <NameList label="Errors" names={errors} isCode isOnePerLine />
    </dl>
  );
}

export function Glossary({ terms }: { terms: Term[] }): ReactNode {
  return (
    <dl className={styles.glossary}>
      {terms.map((term) => (
        <div key={term.id} id={term.id}>
          <dt>{term.term}</dt>
          <dd>
            {term.definition}{' '}
            <Link href={term.see}>
              Where it is taught<span className="visually-hidden">{`: ${term.term}`}</span>
            </Link>
            <TradeNames term={term} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
