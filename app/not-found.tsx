import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { LessonList } from '@/components/site/lesson-list';
import { outlineOf } from '@/lib/course/outline';
import { course } from './course';

export const metadata: Metadata = {
  title: 'Page not found',
  description: 'There is no page at this address.',
};

export default function NotFound(): ReactNode {
  const { lessons } = course();
  return (
    <div className="page">
      <h1>There is no page here</h1>
      <p>
        The address may be mistyped. Try Search above, the <a href="/glossary">glossary</a>, or one
        of the lessons.
      </p>
      <LessonList lessons={lessons} outlines={lessons.map(outlineOf)} />
    </div>
  );
}
