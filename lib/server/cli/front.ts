import { once } from 'node:events';
import {
  Agent,
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { createProxyServer } from 'httpxy';
import { CHECK_PATH } from '../../check/report';
import { PROGRESS_PATH } from '../../review/file-contract';
import type { Config } from '../config/config';
import { dropHopByHop } from '../http/hop-by-hop';
import { bodyWithin, sendJson } from '../http/json';
import { hostRefusal, originRefusal } from '../http/origin';
import { KEY_HEADER } from '../lab-server-message';
import { progressEndpoint } from '../progress/progress-endpoint';
import type { LabProcess } from './lab-process';
import { DEFAULT_PORT } from './options';

const MAX_BODY_BYTES = 16 * 1024;
const PORTS_TO_TRY = 50;
/** Longer than clients keep an idle connection, so that none reuses one as it is being closed. */
const KEEP_ALIVE_MS = 310_000;

/** Answers health, progress and checks itself, passes the rest of /api to the lab server, and all else to the pages. */
export function frontDoor(
  config: Config,
  lab: LabProcess,
  pages: RequestListener,
  checks: RequestListener,
): RequestListener {
  const progress = progressEndpoint(config.progressDir);
  // The proxy's own agent allows 256 sockets, and each open stream holds one.
  const proxy = createProxyServer({ agent: new Agent({ keepAlive: true }) });
  proxy.on('proxyRes', ({ headers }) => {
    dropHopByHop(headers);
    // Without the lab server's word on its own connection, the proxy follows the client's.
    delete headers.connection;
  });

  async function forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // Read whole here, so that a slow or endless upload never reaches the lab server.
    const body = await bodyWithin(MAX_BODY_BYTES, request, response);
    if (!body) return;
    if (!lab.server) throw new Error('The lab server is down.');
    dropHopByHop(request.headers);
    await proxy.web(request, response, {
      target: `http://127.0.0.1:${lab.server.port}`,
      headers: {
        [KEY_HEADER]: lab.server.key,
        // A client's `close`, which nginx always sends, would leave a spent socket in the pool.
        connection: 'keep-alive',
        'content-length': String(body.length),
      },
      buffer: Readable.from([body]),
    });
  }

  return (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const isApi = path.startsWith('/api/');
    const refusal =
      hostRefusal(config, request.headers.host) ??
      (isApi ? originRefusal(config, (name) => request.headers[name]?.toString()) : null);
    const onLabServerDown = (): void => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 503, { error: 'The lab server is starting.' });
    };

    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Content-Security-Policy', "frame-ancestors 'self'");
    if (refusal) sendJson(response, 403, { error: refusal });
    else if (!isApi) pages(request, response);
    else if (path === PROGRESS_PATH) progress(request, response);
    else if (path === CHECK_PATH) checks(request, response);
    else if (path === '/api/health' && ['GET', 'HEAD'].includes(request.method ?? ''))
      sendJson(response, 200, lab.health);
    else if (lab.health.kafka === 'off') sendJson(response, 503, { error: 'The labs are off.' });
    else forward(request, response).catch(onLabServerDown);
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
