import { readFileSync } from 'node:fs';
import { notFound } from 'next/navigation';
import type { Picture } from '@/lib/course/types';
import { course } from '../../course';
import { LISTING, listingOf } from '../../listing';

export const dynamic = 'force-static';

const pictures = (): Picture[] =>
  course().lessons.flatMap((lesson) => Object.values(lesson.pictures));

export function generateStaticParams(): { file: string }[] {
  return [LISTING, ...new Set(pictures().map(({ name }) => name))].map((file) => ({ file }));
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ file: string }> },
): Promise<Response> {
  const { file } = await params;
  if (file === LISTING) return listingOf(pictures().map(({ name }) => name));
  const { path } = pictures().find(({ name }) => name === file) ?? notFound();
  return new Response(readFileSync(path), { headers: { 'Content-Type': 'image/png' } });
}
