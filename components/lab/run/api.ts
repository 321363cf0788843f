import type { Health } from '@/lib/lab/health';
import { siteUrl } from '@/lib/lab/site-url';

const REQUEST_DEADLINE_MS = 15_000;

/** The server answered, and said no. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function explainFailure(error: unknown): string {
  return error instanceof Refused ? error.message : 'The course’s server did not answer.';
}

export async function request(method: string, path: string, body?: unknown): Promise<Response> {
  const response = await fetch(siteUrl(`/api/${path}`), {
    method,
    signal: AbortSignal.timeout(REQUEST_DEADLINE_MS),
    ...(body !== undefined && {
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    }),
  });
  if (response.ok) return response;
  const { error } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Refused(response.status, error ?? `The server answered ${response.status}.`);
}

export async function requestJson<Body>(...args: Parameters<typeof request>): Promise<Body> {
  return (await (await request(...args)).json()) as Body;
}

export function fetchHealth(): Promise<Health> {
  return requestJson<Health>('GET', 'health').catch(() => ({
    kafka: 'unavailable',
    reason: 'The lab server is not answering.',
    remedy: 'Start the course from its folder, and this page will find it.',
    command: 'npm start',
  }));
}
