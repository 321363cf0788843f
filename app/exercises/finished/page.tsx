import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FinishedWorker } from '@/components/exercise/solutions';
import { finishedDir, readFinishedWorker } from '@/lib/course/workers';
import { LANGUAGE_NAMES } from '@/lib/lab/check/languages';

export const metadata: Metadata = {
  title: 'Finished workers',
  description: 'A worker that passes all six exercises, in TypeScript, Python, Go and Java.',
};

export default function FinishedPage(): ReactNode {
  return (
    <div className="page">
      <p className="eyebrow">
        <a href="/exercises">Exercises</a>
      </p>
      <h1>Finished workers</h1>
      <p className="lede">
        Each of these passes all six exercises. They share one design, so read the one in your
        language.
      </p>
      <p>
        Three consumers run side by side, for urgent mail, bulk mail and retries. Each takes a round
        of up to 16 records, sends different recipients at once, and commits when the whole round is
        finished.
      </p>
      <p>
        That design has two prices. One slow call holds up its lane’s next round, for 10 s at most.
        And a mail that is retried can be overtaken by the same recipient’s next one.
      </p>
      {LANGUAGE_NAMES.map((language) => (
        <FinishedWorker
          key={language}
          language={language}
          dir={finishedDir(language)}
          files={readFinishedWorker(process.cwd(), language)}
        />
      ))}
    </div>
  );
}
