import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EXERCISE_NAMES } from '@/lib/check/exercises';
import { metadataOf, renderExercisePage } from '../render';

interface Props {
  params: Promise<{ name: string }>;
}

export function generateStaticParams(): { name: string }[] {
  return EXERCISE_NAMES.map((name) => ({ name }));
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return metadataOf((await params).name);
}

export default async function ExercisePage({ params }: Props): Promise<ReactNode> {
  return renderExercisePage((await params).name);
}
