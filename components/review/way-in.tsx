'use client';

import type { ReactNode } from 'react';
import type { LessonOutline } from '@/lib/course/outline';
import { plural } from '@/lib/lab/format';
import type { ProgressEvent } from '@/lib/review/events';
import { lastAnswer, subjectsOf } from '@/lib/review/progress';
import { dueAmong } from '@/lib/review/schedule';
import { useProgress } from '@/lib/review/store';
import { subjectIdsOf } from './tally';
import { useSchedule } from './use-schedule';

/** The first lesson with a card unanswered, from the one last worked on. Null for a newcomer. */
function lessonToContinue(
  lessons: LessonOutline[],
  events: ProgressEvent[],
): LessonOutline | 'none' | null {
  const indexOf = new Map(
    lessons.flatMap((lesson, index) => subjectIdsOf(lesson).map((id) => [id, index])),
  );
  const latestId = events.flatMap(subjectsOf).findLast((id) => indexOf.has(id));
  if (!latestId) return null;
  const onwards = [...lessons.slice(indexOf.get(latestId)), ...lessons];
  return onwards.find(({ cardIds }) => cardIds.some((id) => !lastAnswer(events, id))) ?? 'none';
}

/** Where a returning reader picks up. A newcomer gets the children. */
export function WayIn({
  lessons,
  children,
}: {
  lessons: LessonOutline[];
  children: ReactNode;
}): ReactNode {
  const events = useProgress((progress) => progress.events);
  const { dueAtMs, nowMs } = useSchedule();
  const next = lessonToContinue(lessons, events);
  if (!next) return children;
  const cards = lessons.flatMap(({ cardIds }) => cardIds.map((id) => ({ id })));
  return (
    <>
      <a className="button primary" href={next === 'none' ? '/summary' : `/lessons/${next.slug}`}>
        {next === 'none' ? 'Read the summary' : `Continue: ${next.title}`}
      </a>
      <a className="button" href="/review">
        {`Review: ${plural(dueAmong(cards, dueAtMs, nowMs).length, 'card')} due`}
      </a>
    </>
  );
}
