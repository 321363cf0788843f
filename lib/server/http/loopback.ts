import type { Server } from 'node:http';
import { serve } from '@hono/node-server';
import type { Hono } from 'hono';

/** Serves on a free port that only this machine can reach. */
export function serveOnLoopback({ fetch }: Hono): Promise<{ server: Server; port: number }> {
  // Closing an idle connection would race with the client's next request on it.
  const options = { fetch, hostname: '127.0.0.1', port: 0, serverOptions: { keepAliveTimeout: 0 } };
  return new Promise((resolve, reject) => {
    const server = serve(options, ({ port }) => resolve({ server, port })) as Server;
    server.once('error', reject);
  });
}
