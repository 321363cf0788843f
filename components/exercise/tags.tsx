import type { MDXComponents } from 'mdx/types';
import type { ReactNode } from 'react';
import type { ExerciseTagName } from '@/lib/course/tags';
import type { Excerpt, ExercisePage } from '@/lib/course/types';
import { Aside } from '../lesson/callouts';
import { CodeExcerpt } from '../lesson/code-excerpt';
import { Bulk, Urgent } from '../lesson/kinds';
import { SectionHeading } from '../lesson/section-heading';
import { Table } from '../lesson/table';
import { CheckPanel } from './check-panel';
import { Commands } from './commands';
import { ExerciseList } from './exercise-list';
import styles from './exercise.module.css';
import { InLanguage } from './language';
import { Clocks, Rules } from './rules';
import { Solution } from './solutions';
import { Link } from '../site/link';

/** The style sheet hides a hint until the one before it is open, so this needs no script. */
function Hint({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className={`${styles.fold} ${styles.hint} ${styles.code}`}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}

/** What each tag of an exercise's page renders. */
export function exerciseTags(
  { name, excerpts }: ExercisePage,
  pages: ExercisePage[],
  solution: Excerpt | null,
): MDXComponents {
  const tags = {
    Urgent,
    Bulk,
    Aside,
    Hint,
    ExerciseList: () => <ExerciseList pages={pages} />,
    Commands: () => <Commands exercise={name} />,
    Check: () => name && <CheckPanel exercise={name} />,
    Solution: () => solution && <Solution diff={solution} />,
    Rules: () => name && <Rules name={name} />,
    Clocks,
    InLanguage,
    Code: ({ from }: { from: string }) => excerpts[from] && <CodeExcerpt {...excerpts[from]} />,
  } satisfies Record<ExerciseTagName, unknown>;
  return { ...tags, h2: SectionHeading, a: Link, table: Table };
}
