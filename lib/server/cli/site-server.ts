import { once } from 'node:events';
import { Agent, createServer, request as httpRequest } from 'node:http';
import type { IncomingHttpHeaders, RequestListener, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { CHECK_PATH } from '../../check/report';
import { PROGRESS_PATH } from '../../review/file-contract';
import { DEFAULT_PORT, type Config } from '../config/config';
import { bodyWithin, sendJson } from '../http/json';
import { hostRefusal, originRefusal } from '../http/origin';
import { KEY_HEADER } from '../lab-server-message';
import { progressEndpoint } from '../progress/progress-endpoint';
import type { LabProcess } from './lab-process';

const MAX_BODY_BYTES = 16 * 1024;
const PORTS_TO_TRY = 50;
/** Longer than clients keep an idle connection, so that none reuses one as it is being closed. */
const KEEP_ALIVE_MS = 310_000;
/** All that the API reads or sets. A header about one connection, such as nginx's `close`, must not pass. */
const FORWARDED_HEADER =
  /^(content-type|content-length|origin|cookie|set-cookie|cache-control|x-accel-buffering)$/;

function forwarded(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => FORWARDED_HEADER.test(name)),
  );
}

/** Answers health, progress and checks itself, passes the rest of /api to the lab server, and all else to the pages. */
export function siteRouter(
  config: Config,
  lab: LabProcess,
  pages: RequestListener,
  checks: RequestListener,
): RequestListener {
  const progress = progressEndpoint(config.progressDir);
  const agent = new Agent({ keepAlive: true });

  async function forward(...[request, response]: Parameters<RequestListener>): Promise<void> {
    // Read whole here, so that a slow or endless upload never reaches the lab server.
    const body = await bodyWithin(MAX_BODY_BYTES, request, response);
    if (!body) return;
    const onDown = (): void => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 503, { error: 'The lab server is starting.' });
    };
    if (!lab.server) return onDown();
    const { port, key } = lab.server;
    const { method, url: path } = request;
    const headers = {
      ...forwarded(request.headers),
      'content-length': body.length,
      [KEY_HEADER]: key,
    };
    const outgoing = httpRequest({ host: '127.0.0.1', port, method, path, headers, agent });
    outgoing.on('error', onDown).end(body);
    outgoing.on('response', (answer) => {
      response.writeHead(answer.statusCode ?? 502, forwarded(answer.headers));
      // This is how the lab server learns that a reader has closed a stream.
      pipeline(answer, response).catch(() => outgoing.destroy());
    });
  }

  return (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const isApi = path.startsWith('/api/');
    const refusal =
      hostRefusal(config, request.headers.host) ??
      (isApi ? originRefusal(config, (name) => request.headers[name]?.toString()) : null);

    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Content-Security-Policy', "frame-ancestors 'self'");
    if (refusal) sendJson(response, 403, { error: refusal });
    else if (!isApi) pages(request, response);
    else if (path === PROGRESS_PATH) progress(request, response);
    else if (path === CHECK_PATH) checks(request, response);
    else if (path === '/api/health' && ['GET', 'HEAD'].includes(request.method ?? ''))
      sendJson(response, 200, lab.health);
    else if (lab.health.kafka === 'off') sendJson(response, 503, { error: 'The labs are off.' });
    else forward(request, response).catch(() => response.destroy());
  };
}

/** Listens on the given port, or else on the first free one from the default upwards. */
export async function listen(
  host: string,
  wantedPort?: number,
): Promise<{ server: Server; port: number }> {
  const lastPort = wantedPort ?? DEFAULT_PORT + PORTS_TO_TRY;
  for (let port = wantedPort ?? DEFAULT_PORT; ; port += 1) {
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }).listen(port, host);
    try {
      await once(server, 'listening');
      return { server, port: (server.address() as AddressInfo).port };
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (code === 'EACCES')
        throw new Error(`This user may not use port ${port}. Choose one above 1023.`, { cause });
      if (code !== 'EADDRINUSE')
        throw new Error(`“${host}” is not an address of this machine (${code}).`, { cause });
      if (port >= lastPort) {
        throw new Error(`Port ${port} is in use. Choose another with --port or PORT.`, { cause });
      }
    }
  }
}
