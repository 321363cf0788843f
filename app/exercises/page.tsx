import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { metadataOf, renderExercisePage } from './render';

export function generateMetadata(): Metadata {
  return metadataOf(null);
}

export default function ExercisesPage(): Promise<ReactNode> {
  return renderExercisePage(null);
}
