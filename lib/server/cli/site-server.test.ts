import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { readConfig } from '../config/config';
import { KEY_HEADER } from '../lab-server-message';
import { siteRouter, listen } from './site-server';

async function serve(listener) {
  const { server, port } = await listen('127.0.0.1', 0);
  server.on('request', listener);
  onTestFinished(() => server.close().closeAllConnections());
  return port;
}

/** The router, before a server that notes what reaches it and answers as a stream does. */
async function routerBeforeLabServer() {
  const seen = [];
  const labPort = await serve(async (incoming, response) => {
    const { headers, socket } = incoming;
    seen.push({ headers, port: socket.remotePort, body: await text(incoming) });
    response.writeHead(200, { Connection: 'keep-alive, X-Inner', 'X-Inner': '1' }).write('data');
    response.end();
  });
  const lab = { health: { kafka: 'ready' }, server: { port: labPort, key: 'key' } };
  const port = await serve(siteRouter(readConfig({}), lab, () => undefined));
  const post = async (headers) => {
    const outgoing = request({
      host: '127.0.0.1',
      port,
      path: '/api/runs',
      method: 'POST',
      headers,
      agent: false,
    });
    outgoing.write('{}');
    const [response] = await once(outgoing.end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return { seen, post };
}

test('a client that closes each connection, as nginx does, spoils none of the lab server’s', async () => {
  const { seen, post } = await routerBeforeLabServer();
  for (let count = 0; count < 3; count += 1) {
    expect(await post({ Connection: 'close' })).toMatchObject({
      status: 200,
      headers: { connection: 'close' },
      body: 'data',
    });
  }
  expect(new Set(seen.map(({ port }) => port)).size).toBe(1);
});

test('no hop-by-hop header passes, either way', async () => {
  const { seen, post } = await routerBeforeLabServer();
  const { headers } = await post({
    Connection: 'Upgrade, X-Outer',
    'X-Outer': '1',
    Upgrade: 'h2c',
    'Keep-Alive': 'timeout=1',
    'Proxy-Authorization': 'Basic x',
    TE: 'trailers',
    Expect: '100-continue',
    'Transfer-Encoding': 'chunked',
    Cookie: 'reader=1',
  });
  expect(seen[0].body).toBe('{}');
  expect(seen[0].headers).toEqual({
    host: expect.any(String),
    cookie: 'reader=1',
    connection: 'keep-alive',
    'content-length': '2',
    [KEY_HEADER]: 'key',
  });
  expect(headers).not.toHaveProperty('x-inner');
});
