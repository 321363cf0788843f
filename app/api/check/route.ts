import type { Following } from '@/lib/check/report';

export const dynamic = 'force-static';

/** The launcher answers this itself, so it is reached only where the site is served alone. */
export function GET(): Response {
  return Response.json({
    canFollow: false,
    program: 'kafka-lanes',
    report: null,
  } satisfies Following);
}
