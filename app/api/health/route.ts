import type { Health } from '@/lib/lab/health';

export const dynamic = 'force-static';

/** The launcher answers this itself, so it is reached only where the site is served alone. */
export function GET(): Response {
  return Response.json({ kafka: 'off' } satisfies Health);
}
