import { randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import { serveOnLoopback } from '../http/loopback';
import type { Scope } from '../kafka/scope';
import { decodeMail } from './mail';
import type { Provider, ProviderCall } from './provider';

type Answer = ReturnType<Provider['take']>;

/** Serves until the scope closes. Anyone on this machine can reach the port, so the URL holds a secret. */
export async function serveBehindSecret(scope: Scope, routes: Hono): Promise<string> {
  const path = `/${randomBytes(12).toString('hex')}`;
  const { port } = await scope.own(async () => {
    const { server, port } = await serveOnLoopback(new Hono().route(path, routes));
    const close = (): Promise<void> => Promise.resolve(server.close().closeAllConnections());
    return { port, close };
  });
  return `http://127.0.0.1:${port}${path}`;
}

/**
 * Lets a program in any language call a provider, by posting a record's value to the URL that this
 * resolves with. The answer is 200 for accepted, 503 for refused, and 400 for what is no mail.
 */
export function serveProvider(
  scope: Scope,
  take: (call: ProviderCall) => Answer | Promise<Answer>,
): Promise<string> {
  const routes = new Hono()
    .post('/', async ({ req, body }) => {
      const { sequence } = decodeMail(await req.text());
      const answer = await take({ sequence, idempotencyKey: req.header('Idempotency-Key') });
      return body(null, answer === 'accepted' ? 200 : 503);
    })
    .onError(({ message }, { text }) => text(message, 400));
  return serveBehindSecret(scope, routes);
}
