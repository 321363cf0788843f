import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { LessonList } from '@/components/site/lesson-list';
import { outlineOf } from '@/lib/course/outline';
import { course } from '../course';

export const metadata: Metadata = {
  title: 'Lessons',
  description: 'Every lesson of the course, in order, with your progress through each.',
};

export default function LessonsPage(): ReactNode {
  const { lessons } = course();
  return (
    <div className="page">
      <h1>Lessons</h1>
      <LessonList lessons={lessons} outlines={lessons.map(outlineOf)} PartHeading="h2" />
    </div>
  );
}
