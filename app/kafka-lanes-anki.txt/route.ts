import { ankiDeck } from '@/lib/course/anki';
import { course } from '../course';

export const dynamic = 'force-static';

export function GET(): Response {
  return new Response(ankiDeck(course().lessons), {
    headers: { 'Content-Type': 'text/plain; charset=utf-8' },
  });
}
