import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { LessonList } from '@/components/site/lesson-list';
import { lessons } from './course';

export const metadata: Metadata = { title: 'Page not found' };

export default function NotFound(): ReactNode {
  return (
    <div className="page">
      <h1>There is no page here</h1>
      <p>The address may be mistyped. These are the lessons of the course.</p>
      <LessonList lessons={lessons()} />
    </div>
  );
}
