import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { LessonArticle } from '@/components/lesson/lesson-article';
import { tagsFor } from '@/components/mdx';
import { compileLesson } from '@/lib/course/compile';
import type { Lesson } from '@/lib/course/types';
import { lessons } from '../../course';

interface Props {
  params: Promise<{ slug: string }>;
}

export function generateStaticParams(): { slug: string }[] {
  return lessons().map(({ slug }) => ({ slug }));
}

async function lessonFor({ params }: Props): Promise<Lesson> {
  const { slug } = await params;
  return lessons().find((lesson) => lesson.slug === slug) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { title, description } = await lessonFor(props);
  return { title, description };
}

export default async function LessonPage(props: Props): Promise<ReactNode> {
  const lesson = await lessonFor(props);
  const course = lessons();
  const index = course.findIndex(({ slug }) => slug === lesson.slug);
  const renderBody = await compileLesson(lesson);
  return (
    <LessonArticle lesson={lesson} previous={course[index - 1]} next={course[index + 1]}>
      {renderBody({ components: tagsFor(lesson) })}
    </LessonArticle>
  );
}
