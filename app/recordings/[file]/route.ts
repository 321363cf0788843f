import { notFound } from 'next/navigation';
import { readRecording } from '@/lib/course/recordings';
import { course } from '../../course';

export const dynamic = 'force-static';

function recordings(): { file: string; dir: string; labId: string }[] {
  return course().lessons.flatMap(({ dir, labs }) =>
    labs.flatMap(({ recordingId: labId }) => (labId ? { file: `${labId}.json`, dir, labId } : [])),
  );
}

/** An export needs at least one file here, and a course may have no recording yet. */
const LISTING = 'list.txt';

export function generateStaticParams(): { file: string }[] {
  return [{ file: LISTING }, ...recordings().map(({ file }) => ({ file }))];
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ file: string }> },
): Promise<Response> {
  const { file } = await params;
  if (file === LISTING)
    return new Response(
      recordings()
        .map((entry) => `${entry.file}\n`)
        .join(''),
    );
  const { dir, labId } = recordings().find((entry) => entry.file === file) ?? notFound();
  return Response.json(readRecording(dir, labId));
}
