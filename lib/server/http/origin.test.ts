import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { hostRefusal, originRefusal } from './origin';

const PRIVATE = { host: '127.0.0.1', publicOrigins: [] };
const SHARED = { host: '0.0.0.0', publicOrigins: ['https://kafka.example.com'] };

test.each([
  ['localhost:3000', true, true],
  ['LOCALHOST', true, true],
  ['127.0.0.1:8080', true, true],
  ['[::1]:3000', true, true],
  ['kafka.example.com', false, true],
  [`${hostname()}.local:3000`, false, true],
  ['localhost.example.com', false, false],
  ['kafka.example.com.example.org', false, false],
  ['127.0.0.1@example.com', false, false],
  [undefined, false, false],
])('Host %s is accepted when private: %s; when shared: %s', (host, ...verdicts) => {
  expect([PRIVATE, SHARED].map((site) => hostRefusal(site, host) === null)).toEqual(verdicts);
});

test.each([
  [{}, true],
  [{ origin: 'http://localhost:3000', 'sec-fetch-site': 'same-origin' }, true],
  [{ origin: 'https://kafka.example.com' }, true],
  [{ origin: 'http://kafka.example.com' }, false],
  [{ origin: 'http://localhost:3001' }, false],
  [{ origin: 'null' }, false],
  [{ 'sec-fetch-site': 'cross-site' }, false],
  [{ 'sec-fetch-site': 'same-site' }, false],
])('%j is accepted: %s', (headers, isAccepted) => {
  const header = (name) => ({ host: 'localhost:3000', ...headers })[name];
  expect(originRefusal(SHARED, header) === null).toBe(isAccepted);
});
