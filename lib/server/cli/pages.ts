import { readFileSync } from 'node:fs';
import type { RequestListener, Server } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { PACKAGE_DIR } from './program';

export function builtPages(): RequestListener {
  const siteDir = join(PACKAGE_DIR, 'dist/site');
  const notFoundPage = readFileSync(join(siteDir, '404.html'));
  const serve = sirv(siteDir, {
    // Looks on disk for each request. A list made at start would crash on files that a rebuild removed.
    dev: true,
    etag: true,
    gzip: true,
    setHeaders: (response, path) => {
      const hasHashedName = path.startsWith('/_next/static/');
      response.setHeader(
        'Cache-Control',
        hasHashedName ? 'max-age=31536000, immutable' : 'no-cache',
      );
    },
    onNoMatch: (_request, response) => {
      response.writeHead(404, { 'Content-Type': 'text/html; charset=utf-8' }).end(notFoundPage);
    },
  });
  return (request, response) => {
    // No page needs ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    serve(request, response);
  };
}

/** Next's development server, which exists only in a checkout. */
export function hotReloadingPages(httpServer: Server, port: number): RequestListener {
  const ready = import('next').then(async ({ default: next }) => {
    const app = next({ dev: true, dir: PACKAGE_DIR, hostname: '127.0.0.1', port, httpServer });
    await app.prepare();
    return app.getRequestHandler();
  });
  return (request, response) => void ready.then((handle) => handle(request, response));
}
