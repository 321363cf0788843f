import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import { scenarioSchema } from '../../lab/scenario';
import type { BrokerKeeper } from '../broker/keeper';
import { Refusal } from '../errors';
import type { RunRegistry } from '../runs/registry';
import type { Run } from '../runs/run';
import { hostRefusal, originRefusal } from './origin';
import { parseOrRefuse } from './parse';

const MAX_BODY_BYTES = 16 * 1024;

async function jsonBody({ req }: Context): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(req.header('content-type') ?? '')) {
    throw new Refusal(415, 'Send the body with Content-Type: application/json.');
  }
  return req.json().catch(() => {
    throw new Refusal(400, 'The body is not valid JSON.');
  });
}

function latestFrame(context: Context, run: Run): Response {
  return context.body(run.latestFrameJson, 200, { 'Content-Type': 'application/json' });
}

export function createApi(runs: RunRegistry, keeper: BrokerKeeper): Hono {
  const api = new Hono();

  api.use(async (context, next) => {
    const header = (name: string): string | undefined => context.req.header(name);
    const refusal = hostRefusal(header('host')) ?? originRefusal(header);
    if (refusal) throw new Refusal(403, refusal);
    await next();
    // Without these, a proxy may buffer or compress a stream, which then delivers nothing.
    context.header('Cache-Control', 'no-store, no-transform');
    context.header('X-Accel-Buffering', 'no');
  });
  api.post(
    '*',
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: () => {
        throw new Refusal(413, `The body is too large: the limit is ${MAX_BODY_BYTES} bytes.`);
      },
    }),
  );

  api.post('/api/runs', async (context) => {
    const scenario = parseOrRefuse(scenarioSchema, await jsonBody(context));
    const broker = keeper.current();
    if (typeof broker === 'string') throw new Refusal(503, broker);
    return context.json({ id: runs.start(scenario, broker).id }, 201);
  });

  api.get('/api/runs/:id', (context) => latestFrame(context, runs.find(context.req.param('id'))));

  api.get('/api/runs/:id/frames', (context) => {
    const run = runs.find(context.req.param('id'));
    // Hono answers HEAD with this handler, and nothing would ever read or close that stream.
    if (context.req.method === 'HEAD') return context.body(null);
    run.refuseIfCrowded();
    return streamSSE(context, async (stream) => {
      for await (const data of run.frames(context.req.raw.signal)) await stream.writeSSE({ data });
    });
  });

  api.post('/api/runs/:id/actions', async (context) => {
    const run = runs.find(context.req.param('id'));
    run.act(await jsonBody(context));
    return latestFrame(context, run);
  });

  api.delete('/api/runs/:id', async (context) => {
    const run = runs.find(context.req.param('id'));
    run.end('ended', 'You stopped the run.');
    await run.released;
    return context.body(null, 204);
  });

  api.notFound((context) => context.json({ error: 'There is no such endpoint.' }, 404));
  api.onError((error, context) => {
    if (error instanceof Refusal) return context.json({ error: error.message }, error.status);
    console.error(error);
    return context.json({ error: 'The lab server failed on this request.' }, 500);
  });
  return api;
}
