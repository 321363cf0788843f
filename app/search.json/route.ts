import { searchDocuments } from '@/lib/course/search-documents';
import { course } from '../course';

export const dynamic = 'force-static';

export function GET(): Response {
  return Response.json(searchDocuments(course()));
}
