import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { ProgressPlace } from '../../review/file-contract';
import { MAX_LOG_MB, parseLog } from '../../review/log';
import { bodyWithin, sendJson } from '../http/json';
import { isProxied } from '../http/origin';
import { ProgressFile } from './progress-file';

async function merge(
  file: ProgressFile,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await bodyWithin(MAX_LOG_MB * 1e6, request, response);
  if (!body) return;
  const { condition, events } = parseLog(body.toString());
  if (condition === 'whole') sendJson(response, 200, await file.merge(events));
  else sendJson(response, 400, { error: `The body is a ${condition} progress log.` });
}

/**
 * Only a POST reads the file, because a browser always names its origin in one.
 *
 * @param dir null on a site that keeps no progress
 */
export function progressEndpoint(dir: string | null): RequestListener {
  const ownFile = dir === null ? null : new ProgressFile(dir);
  return (request, response) => {
    const file = isProxied(request) ? null : ownFile;
    if (request.method === 'GET' || request.method === 'HEAD') {
      sendJson(response, 200, { keptIn: file ? 'file' : 'browser' } satisfies ProgressPlace);
    } else if (request.method !== 'POST') {
      sendJson(response, 405, { error: 'Progress is only ever added to, with POST.' });
    } else if (!file) {
      sendJson(response, 403, { error: 'A shared site keeps no progress.' });
    } else {
      void merge(file, request, response);
    }
  };
}
