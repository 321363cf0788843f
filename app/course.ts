import { readCourse } from '@/lib/course/course';
import type { Lesson } from '@/lib/course/types';

// Lessons are read from disk. Importing them as well is what makes `npm run dev` notice an edit.
import.meta.glob('../content/lessons/**/*.{mdx,svg}', { query: '?raw', eager: true });

export function lessons(): Lesson[] {
  return readCourse(process.cwd());
}
