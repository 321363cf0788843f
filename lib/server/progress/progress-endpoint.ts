import type { RequestListener } from 'node:http';
import type { ProgressPlace } from '../../review/file-contract';
import { MAX_LOG_MB, parseLog } from '../../review/log';
import { bodyWithin, sendJson } from '../http/json';
import { isProxied } from '../http/origin';
import { ProgressFile } from './progress-file';

/**
 * Only a POST reads the file, because a browser always names its origin in one.
 *
 * @param dir null on a site that keeps no progress
 */
export function progressEndpoint(dir: string | null): RequestListener {
  const ownFile = dir === null ? null : new ProgressFile(dir);
  async function answer(...[request, response]: Parameters<RequestListener>): Promise<void> {
    const file = isProxied(request) ? null : ownFile;
    if (request.method === 'GET' || request.method === 'HEAD')
      return sendJson(response, 200, { keptIn: file ? 'file' : 'browser' } satisfies ProgressPlace);
    if (request.method !== 'POST')
      return sendJson(response, 405, { error: 'Progress is only ever added to, with POST.' });
    if (!file) return sendJson(response, 403, { error: 'A shared site keeps no progress.' });
    const body = await bodyWithin(MAX_LOG_MB * 1e6, request, response);
    if (!body) return;
    const { condition, events } = parseLog(body.toString());
    if (condition === 'whole') sendJson(response, 200, await file.merge(events));
    else sendJson(response, 400, { error: `The body is a ${condition} progress log.` });
  }
  return (request, response) => void answer(request, response);
}
