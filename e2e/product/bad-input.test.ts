import fc from 'fast-check';
import kafkajs from 'kafkajs';
import { expect, test } from 'vitest';
import * as LABS from '@/lib/lab/labs';
import { connected, course, namesOnBroker, outsider, runLab } from '../kafka/harness';

const junk = fc.jsonValue({ maxDepth: 3 });
const oversized = fc
  .integer({ min: 16_400, max: 200_000 })
  .map((length) => JSON.stringify('x'.repeat(length)));
const cutOff = (body) =>
  fc.integer({ min: 0, max: body.length - 1 }).map((at) => body.slice(0, at));
const withStrayField = (body) => junk.map((stray) => JSON.stringify({ ...body, stray }));
const notANumber = junk.filter((value) => typeof value !== 'number');

const malformed = (good, ...more) =>
  fc.oneof(
    fc.uint8Array(),
    junk.map((value) => JSON.stringify(value)),
    oversized,
    fc.constant('['.repeat(8_000) + ']'.repeat(8_000)),
    cutOff(JSON.stringify(good)),
    withStrayField(good),
    ...more,
  );

test('malformed and oversized requests to every endpoint get a 4xx with a cause, and disturb no run', async () => {
  const run = await runLab('lanes-backlog');
  const api = `${course.url}/api`;
  const before = await namesOnBroker();
  const badSettings = fc
    .record({
      lab: fc.constantFrom(...Object.keys(LABS)),
      settings: fc.dictionary(
        fc.constantFrom('backlog', 'seed', 'burst', 'handlerMs', 'perSecond'),
        notANumber,
        { minKeys: 1 },
      ),
    })
    .map((scenario) => JSON.stringify(scenario));
  const segment = fc.oneof(
    fc.string({ unit: 'grapheme' }).map(encodeURIComponent),
    fc.constantFrom('%', '%zz', '%00', '__proto__', 'x'.repeat(5_000)),
  );
  const post = (url, body) =>
    fc.record({ url: fc.constant(url), method: fc.constant('POST'), body });
  const requests = fc.oneof(
    post(`${api}/runs`, malformed({ lab: 'lanes' }, badSettings)),
    post(`${api}/access`, malformed({ code: 'x' })),
    post(`${run.url}/actions`, malformed({ type: 'backlog', on: true })),
    post(`${api}/health`, malformed({})),
    fc.record({
      url: fc
        .tuple(segment, fc.constantFrom('', '/frames', '/frames/newest', '/actions'))
        .map(([id, rest]) => `${api}/runs/x${id}${rest}`),
      method: fc.constantFrom('GET', 'POST', 'PUT', 'DELETE', 'PATCH'),
    }),
  );

  await fc.assert(
    fc.asyncProperty(requests, async ({ url, ...options }) => {
      const headers = { 'Content-Type': 'application/json' };
      const response = await fetch(url, {
        ...options,
        headers,
        signal: AbortSignal.timeout(10_000),
      });
      expect([Math.floor(response.status / 100), await response.json()]).toEqual([
        4,
        { error: expect.any(String) },
      ]);
    }),
    { seed: 7, numRuns: 800 },
  );
  await fc.assert(
    fc.asyncProperty(segment, async (path) => {
      const response = await fetch(`${course.url}/lessons/x${path}`);
      await response.text();
      expect(response.status).toBe(404);
    }),
    { seed: 7, numRuns: 50 },
  );
  expect(await namesOnBroker()).toEqual(before);
  expect((await run.until(() => true)).state.backlog).toBeNull();
});

const FOREIGN = [
  'not json',
  '',
  null,
  'null',
  '{}',
  '[1]',
  '{"index":1e9,"user":-1,"sequence":"length"}',
].map((value) => ({ value }));

test.each([
  ['log-two-readers', { type: 'append-samples' }, (state) => state.readers[0].read.length === 12],
  [
    'keys-skew',
    { type: 'route', routing: 'no-key' },
    (_state, { tasksDone }) => tasksDone.includes('no-key'),
  ],
  ['ordering-four-keys', { type: 'send', pace: 'burst' }, ({ round }) => round.isOver],
  ['growth-live-topic', { type: 'grow' }, ({ phase }) => phase === 'drained'],
  [
    'lanes-backlog',
    { type: 'send-urgent' },
    ({ designs }) =>
      designs.every(({ followed, failures }) => followed.isSent && failures >= FOREIGN.length),
  ],
  [
    'fault-blocked-loop',
    { type: 'stage', stage: 'broken' },
    (_state, { tasksDone }) => tasksDone.includes('broken'),
  ],
  [
    'commits-failures',
    { type: 'send', trouble: 'none' },
    ({ policies }) => policies[3].fates.join() === 'sent,sent,sent',
  ],
  ['race-surge', null, ({ results }) => results[0].urgent.sent > 200],
])(
  '%s carries on past another client’s non-JSON, empty and compressed records',
  async (labId, action, isWell) => {
    const run = await runLab(labId);
    const producer = await connected(outsider().producer());
    for (const topic of await (await connected(outsider().admin())).listTopics()) {
      if (topic.startsWith('lanes-'))
        await producer.send({
          topic,
          messages: FOREIGN,
          compression: kafkajs.CompressionTypes.GZIP,
        });
    }
    if (action) await run.act(action);
    expect((await run.until(isWell)).phase).toBe('live');
  },
);
