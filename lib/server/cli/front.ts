import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createProxyServer } from 'httpxy';
import { hostRefusal, originRefusal } from '../http/origin';
import type { LabProcess } from './lab-process';
import { DEFAULT_PORT } from './options';

const PORTS_TO_TRY = 50;
/** Longer than clients keep an idle connection, so that none reuses one as it is being closed. */
const KEEP_ALIVE_MS = 310_000;

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response
    .writeHead(status, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
    .end(JSON.stringify(body));
}

/** Answers health itself, passes the rest of /api to the lab server, and all else to the pages. */
export function frontDoor(lab: LabProcess, pages: RequestListener): RequestListener {
  const proxy = createProxyServer();
  return (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const isApi = path.startsWith('/api/');
    const refusal =
      hostRefusal(request.headers.host) ??
      (isApi ? originRefusal((name) => request.headers[name]?.toString()) : null);
    const onLabServerDown = (): void => {
      if (response.headersSent) response.destroy();
      else if (lab.health.kafka === 'off') sendJson(response, 503, { error: 'The labs are off.' });
      else sendJson(response, 503, { error: 'The lab server is starting.' });
    };

    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Content-Security-Policy', "frame-ancestors 'self'");
    if (refusal) sendJson(response, 403, { error: refusal });
    else if (!isApi) pages(request, response);
    else if (path === '/api/health') sendJson(response, 200, lab.health);
    else if (lab.port === null) onLabServerDown();
    else {
      const target = `http://127.0.0.1:${lab.port}`;
      proxy.web(request, response, { target }).catch(onLabServerDown);
    }
  };
}

/** Listens on the given port, or else on the first free one from the default upwards. */
export async function listen(wantedPort?: number): Promise<{ server: Server; port: number }> {
  const lastPort = wantedPort ?? DEFAULT_PORT + PORTS_TO_TRY;
  for (let port = wantedPort ?? DEFAULT_PORT; ; port += 1) {
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }).listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      return { server, port: (server.address() as AddressInfo).port };
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw cause;
      if (port >= lastPort) {
        throw new Error(`Port ${port} is in use. Choose another with --port or PORT.`, { cause });
      }
    }
  }
}
