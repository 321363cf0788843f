import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ExerciseArticle } from '@/components/exercise/exercise-article';
import { exerciseTags } from '@/components/exercise/tags';
import { compileMdx } from '@/lib/course/compile';
import type { ExercisePage } from '@/lib/course/types';
import { readSolutionDiff } from '@/lib/course/workers';
import { course } from '../course';

function pageNamed(name: string | null): ExercisePage {
  return course().exercises.find((page) => page.name === name) ?? notFound();
}

/** @param name null for the introduction */
export function metadataOf(name: string | null): Metadata {
  const { title, description } = pageNamed(name);
  return { title, description };
}

export async function renderExercisePage(name: string | null): Promise<ReactNode> {
  const page = pageNamed(name);
  const { exercises } = course();
  const index = exercises.findIndex(({ path }) => path === page.path);
  const solution = page.name && readSolutionDiff(process.cwd(), page.name);
  const { render } = await compileMdx(page.source);
  return (
    <ExerciseArticle page={page} previous={exercises[index - 1]} next={exercises[index + 1]}>
      {render({ components: exerciseTags(page, exercises, solution) })}
    </ExerciseArticle>
  );
}
