import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { getRequestListener } from '@hono/node-server';
import { expect, onTestFinished, test } from 'vitest';
import { siteRouter, listen } from './site-server';
import { readConfig } from '../config/config';
import { FrameFeed } from '../runs/frame-feed';
import { createApi } from '../api/api';

/** Together far more than the sockets of both hops can buffer, which a real run takes hours to send. */
const FRAME_COUNT = 200;
const FRAME_BYTES = 500_000;

async function serve(listener) {
  const { server, port } = await listen('127.0.0.1', 0);
  server.on('request', listener);
  onTestFinished(() => server.close().closeAllConnections());
  return port;
}

async function* sequencesIn(response) {
  for await (const line of createInterface({ input: response })) {
    if (line) yield JSON.parse(line.slice('data: '.length)).sequence;
  }
}

test('a reader who stops reading holds up no one else, and has no frames queued for them', async () => {
  const feed = new FrameFeed();
  const api = createApi({ runs: { find: () => ({ feed }) }, key: 'key' });
  const server = { port: await serve(getRequestListener(api.fetch)), key: 'key' };
  const port = await serve(siteRouter(readConfig({}), { health: { kafka: 'ready' }, server }));
  const open = async () =>
    (
      await once(get(`http://127.0.0.1:${port}/api/runs/1/frames`, { agent: false }), 'response')
    )[0];
  const stalled = await open();
  const attentive = sequencesIn(await open());

  for (let sequence = 0; sequence < FRAME_COUNT; sequence += 1) {
    expect((await attentive.next()).value).toBe(sequence);
    feed.publish({ message: 'x'.repeat(FRAME_BYTES) });
  }
  feed.publish({ phase: 'ended' });

  const late = [];
  for await (const sequence of sequencesIn(stalled)) late.push(sequence);
  // What it finds is what the buffers held, and then the newest frame.
  expect(late.length).toBeLessThan(FRAME_COUNT / 2);
  expect(late.at(-1)).toBe(FRAME_COUNT + 1);
});
