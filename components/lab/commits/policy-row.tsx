import { range } from 'd3-array';
import type { ReactNode } from 'react';
import {
  countOf,
  FATES,
  MAX_MAILS,
  type Fate,
  type CommitPolicy,
  type PolicyState,
  type MailFault,
} from '@/lib/lab/commits/state';
import { formatCount } from '@/lib/lab/format';
import { totalLag } from '@/lib/lab/offsets';
import styles from './commits.module.css';

const TITLES: Record<CommitPolicy, string> = {
  'always-commit': 'Always commit',
  'at-most-once': 'At most once',
  'at-least-once': 'At least once',
  'dead-letters': 'Dead letters, idempotent',
};

const GLYPHS: Record<Fate, string> = {
  sent: '✓',
  lost: '✗',
  duplicated: '2',
  parked: 'P',
  waiting: '',
};

export function FateMark({ fate, trouble }: { fate?: Fate; trouble?: MailFault }): ReactNode {
  return (
    <i
      className={styles.mail}
      data-fate={fate}
      data-troubled={trouble && trouble !== 'none'}
      aria-hidden
    >
      {fate && GLYPHS[fate]}
    </i>
  );
}

function processText({ pid, killedPids }: PolicyState): string {
  return pid === null ? `process ${killedPids.at(-1)} killed` : `process ${pid}`;
}

interface Props {
  policy: CommitPolicy;
  state: PolicyState | undefined;
  troubles: MailFault[];
}

export function PolicyRow({ policy, state, troubles }: Props): ReactNode {
  const fates = state?.fates.map((fate, mail) => `mail ${mail + 1} ${fate}`) ?? [];
  return (
    <div role="group" aria-label={TITLES[policy]} className={styles.policy}>
      <p className={styles.title}>
        <strong>{TITLES[policy]}</strong>{' '}
        <span data-bad={state?.pid === null}>{state ? processText(state) : '\u00a0'}</span>
      </p>
      <div role="img" aria-label={fates.join(', ') || 'No mail yet'} className={styles.mails}>
        {range(MAX_MAILS).map((mail) => (
          <FateMark key={mail} fate={state?.fates[mail]} trouble={troubles[mail]} />
        ))}
      </div>
      <div className={styles.ledger}>
        {FATES.map((fate) => {
          const count = state && countOf(fate, state);
          return (
            <p key={fate} data-fate={count ? fate : undefined}>
              <span>{fate}</span> <strong>{formatCount(count)}</strong>
            </p>
          );
        })}
        <p>
          <span>lag</span> <strong>{formatCount(totalLag(state?.offsets))}</strong>
        </p>
      </div>
    </div>
  );
}
