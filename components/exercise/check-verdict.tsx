import type { ReactNode } from 'react';
import { formatMoment, type Verdict } from '@/lib/check/report';
import { RULES } from '@/lib/check/rules';
import styles from './exercise.module.css';
import { Link } from '../site/link';

function Account({ verdict }: { verdict: Verdict }): ReactNode {
  if (verdict.outcome === 'pass') return <p>{verdict.findings.join(' ')}</p>;
  if (verdict.outcome === 'unjudged') return <p>{verdict.reason}</p>;
  return (
    <>
      <p>{verdict.finding}</p>
      {verdict.story.length > 0 && (
        <ol aria-label="One mail’s story" className={styles.story}>
          {verdict.story.map(({ atMs, text }, index) => (
            <li key={index}>
              <span>{formatMoment(atMs)}</span> {text}
            </li>
          ))}
        </ol>
      )}
      <p>
        <strong>Likely cause.</strong> {verdict.cause}{' '}
        <Link href={RULES[verdict.rule].lesson}>Read why</Link>.
      </p>
    </>
  );
}

function headingOf(verdict: Verdict): string {
  if (verdict.outcome === 'fail') return `✗ Failed the rule “${RULES[verdict.rule].text}”`;
  return verdict.outcome === 'pass' ? '✓ Passed' : 'Could not judge';
}

export function CheckVerdict({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <div className={styles.verdict} data-outcome={verdict.outcome}>
      <h4>{headingOf(verdict)}</h4>
      <Account verdict={verdict} />
    </div>
  );
}
