import { useEffect } from 'react';
import { create } from 'zustand';
import type { ExerciseName } from '@/lib/check/exercises';
import { CHECK_PATH, type Following } from '@/lib/check/report';
import { mergeIn } from '@/lib/review/store';
import { siteUrl } from '@/lib/lab/site-url';

const WHILE_RUNNING_MS = 250;
const AT_REST_MS = 1_000;

/** Null until the site has answered. */
export const useFollowing = create<Following | null>(() => null);

async function ask(exercise: ExerciseName | null): Promise<void> {
  const response = await fetch(siteUrl(`${CHECK_PATH}?exercise=${exercise ?? ''}`));
  const now = (await response.json()) as Following;
  const before = useFollowing.getState();
  if (JSON.stringify(now) === JSON.stringify(before)) return;
  useFollowing.setState(now, true);
  // The checker has written the pass to the progress file.
  if (now.report?.verdict?.outcome === 'pass') void mergeIn([]);
}

/** A check that was under way must not stay on show as live once the course is gone. */
function noteSilence(): void {
  const before = useFollowing.getState();
  if (!before?.report || before.report.verdict) return;
  const verdict = {
    outcome: 'unjudged',
    reason: 'The course has stopped answering. The terminal has the result.',
  } as const;
  useFollowing.setState({ ...before, report: { ...before.report, verdict } }, true);
}

/** Keeps `useFollowing` up to date. Without an exercise, it asks only once. */
export function useFollowChecks(exercise: ExerciseName | null): void {
  useEffect(() => {
    let isWanted = true;
    async function follow(): Promise<void> {
      while (isWanted) {
        if (!document.hidden || !useFollowing.getState()) await ask(exercise).catch(noteSilence);
        const { canFollow = true, report } = useFollowing.getState() ?? {};
        if (!exercise || !canFollow) return;
        const isRunning = report && !report.verdict;
        await new Promise((resolve) =>
          setTimeout(resolve, isRunning ? WHILE_RUNNING_MS : AT_REST_MS),
        );
      }
    }
    void follow();
    return () => void (isWanted = false);
  }, [exercise]);
}
