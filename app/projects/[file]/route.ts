import { notFound } from 'next/navigation';
import { readProjectSources } from '@/lib/course/workers';
import { LANGUAGE_NAMES } from '@/lib/check/languages';

export const dynamic = 'force-static';

export function generateStaticParams(): { file: string }[] {
  return LANGUAGE_NAMES.map((language) => ({ file: `${language}.json` }));
}

/** The files from which the design tool makes a project's zip. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ file: string }> },
): Promise<Response> {
  const { file } = await params;
  const language = LANGUAGE_NAMES.find((name) => `${name}.json` === file) ?? notFound();
  return Response.json(readProjectSources(process.cwd(), language));
}
