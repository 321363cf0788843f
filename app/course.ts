import { readCourse } from '@/lib/course/course';
import type { Course } from '@/lib/course/types';

// Content is read from disk. Importing it as well is what makes `npm run dev` notice an edit.
import.meta.glob('../content/**/*.{mdx,md,svg,yaml}', { query: '?raw', eager: true });

let built: Course | undefined;

export function course(): Course {
  const read = (): Course => readCourse(process.cwd());
  return process.env.NODE_ENV === 'production' ? (built ??= read()) : read();
}
