import { expect, test } from 'vitest';
import { hostRefusal, originRefusal } from './origin';

test.each([
  ['localhost:3000', true],
  ['LOCALHOST', true],
  ['127.0.0.1:8080', true],
  ['[::1]:3000', true],
  ['localhost.example.com', false],
  ['127.0.0.1@example.com', false],
  [undefined, false],
])('Host %s is accepted: %s', (host, isAccepted) => {
  expect(hostRefusal(host) === null).toBe(isAccepted);
});

test.each([
  [{}, true],
  [{ origin: 'http://localhost:3000', 'sec-fetch-site': 'same-origin' }, true],
  [{ origin: 'http://localhost:3001' }, false],
  [{ origin: 'null' }, false],
  [{ 'sec-fetch-site': 'cross-site' }, false],
  [{ 'sec-fetch-site': 'same-site' }, false],
])('%j is accepted: %s', (headers, isAccepted) => {
  expect(originRefusal((name) => ({ host: 'localhost:3000', ...headers })[name]) === null).toBe(
    isAccepted,
  );
});
