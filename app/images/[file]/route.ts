import { readFileSync } from 'node:fs';
import { notFound } from 'next/navigation';
import type { Picture } from '@/lib/course/types';
import { course } from '../../course';

export const dynamic = 'force-static';

const pictures = (): Picture[] =>
  course().lessons.flatMap((lesson) => Object.values(lesson.pictures));

/** An export needs at least one file here, and a course may have no picture. */
const LISTING = 'list.txt';

export function generateStaticParams(): { file: string }[] {
  return [LISTING, ...new Set(pictures().map(({ name }) => name))].map((file) => ({ file }));
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ file: string }> },
): Promise<Response> {
  const { file } = await params;
  if (file === LISTING)
    return new Response(
      pictures()
        .map(({ name }) => `${name}\n`)
        .join(''),
    );
  const { path } = pictures().find(({ name }) => name === file) ?? notFound();
  return new Response(readFileSync(path), { headers: { 'Content-Type': 'image/png' } });
}
