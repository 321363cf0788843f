import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { EXERCISE_NAMES } from '../../check/exercises';
import type { CheckReport, Following } from '../../check/report';
import { parseJson } from '../../review/log';
import { bodyWithin, sendJson } from '../http/json';
import { isProxied } from '../http/origin';
import { programAsTyped } from './program';

export const TOKEN_HEADER = 'x-check-token';

const MAX_REPORT_BYTES = 1e6;
/** A checker reports four times a second, so one that is silent for this long has died. */
const SILENCE_MS = 10_000;

interface Received {
  report: CheckReport;
  atMs: number;
}

function asItStands({ report, atMs }: Received): CheckReport {
  if (report.verdict || performance.now() - atMs < SILENCE_MS) return report;
  return {
    ...report,
    verdict: { outcome: 'unjudged', reason: 'The checker stopped without a verdict.' },
  };
}

/**
 * Keeps the newest report of each exercise, for its page to follow. It only ever stores and
 * returns data: nothing that reaches it starts a command.
 *
 * @param token null on a site that may have other readers, which follows no check
 */
export function checkEndpoint(token: string | null): RequestListener {
  const ownProgram = programAsTyped();
  const newest = new Map<string, Received>();

  async function receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await bodyWithin(MAX_REPORT_BYTES, request, response);
    if (!body) return;
    const report = Object(parseJson(body.toString())) as CheckReport;
    if (!EXERCISE_NAMES.includes(report.exercise))
      return sendJson(response, 400, { error: 'The body is no report of a check.' });
    newest.set(report.exercise, { report, atMs: performance.now() });
    response.writeHead(204).end();
  }

  return (request, response) => {
    const canFollow = token !== null && !isProxied(request);
    if (request.method === 'GET' || request.method === 'HEAD') {
      const exercise = new URLSearchParams(request.url?.split('?')[1]).get('exercise') ?? '';
      const received = canFollow ? newest.get(exercise) : undefined;
      const report = received ? asItStands(received) : null;
      // A clone's path is of no use on another machine, and is nobody else's business.
      const program = canFollow ? ownProgram : 'kafka-lanes';
      sendJson(response, 200, { canFollow, program, report } satisfies Following);
    } else if (request.method === 'POST' && canFollow && request.headers[TOKEN_HEADER] === token) {
      void receive(request, response);
    } else {
      sendJson(response, 403, {
        error: 'Only kafka-lanes check, on this machine, can report a check.',
      });
    }
  };
}
