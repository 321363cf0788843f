import { notFound } from 'next/navigation';
import { readRecording } from '@/lib/course/recordings';
import { course } from '../../course';

export const dynamic = 'force-static';

export function generateStaticParams(): { file: string }[] {
  return course().lessons.flatMap(({ labs }) =>
    labs.flatMap(({ recordingId }) => (recordingId ? { file: `${recordingId}.json` } : [])),
  );
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ file: string }> },
): Promise<Response> {
  const { file } = await params;
  for (const { dir, labs } of course().lessons) {
    const lab = labs.find(({ recordingId }) => recordingId && file === `${recordingId}.json`);
    if (lab) return Response.json(readRecording(dir, lab.id));
  }
  notFound();
}
