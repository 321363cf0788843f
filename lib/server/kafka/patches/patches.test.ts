import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { prototypeOf, replaceModule } from './modules';

const require = createRequire(import.meta.url);
const load = () => ({
  produce: require('kafkajs/src/protocol/requests/produce/v7/request'),
  frame: require('kafkajs/src/protocol/request'),
  Runner: require('kafkajs/src/consumer/runner'),
});
const original = load();
for (const path of Object.keys(require.cache))
  if (path.includes('/kafkajs/')) delete require.cache[path];
await import('.');
const { encodeBatch } = await import('./producing');
const patched = load();

test('a request of encoded batches has the same bytes as KafkaJS gives their records', async () => {
  const values = fc.array(fc.string({ unit: 'grapheme', size: 'large' }), {
    minLength: 1,
    size: 'medium',
  });
  const topics = fc.array(
    fc.tuple(fc.string({ maxLength: 249 }), fc.array(values, { minLength: 1, maxLength: 3 })),
    { minLength: 1, maxLength: 3 },
  );
  await fc.assert(
    fc.asyncProperty(topics, fc.integer({ min: 1 }), async (topics, timestamp) => {
      async function wire({ produce, frame }, messagesOf) {
        const topicData = topics.map(([topic, batches]) => ({
          topic,
          partitions: batches.map((batch, partition) => ({
            partition,
            messages: messagesOf(batch),
          })),
        }));
        const request = produce({ acks: -1, timeout: 9, topicData });
        return (await frame({ correlationId: 7, clientId: 'test', request })).buffer.toString(
          'hex',
        );
      }
      const singly = (batch) => batch.map((value) => ({ value, timestamp }));
      const expected = await wire(original, singly);
      expect(await wire(patched, (batch) => [{ value: encodeBatch(batch, timestamp) }])).toBe(
        expected,
      );
      expect(await wire(patched, singly)).toBe(expected);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a connection sets a timer only while a request is pending', () => {
  vi.useFakeTimers();
  const queue = new (require('kafkajs/src/network/requestQueue'))({});
  queue.checkPendingRequests();
  expect(vi.getTimerCount()).toBe(0);
  queue.pending.push({});
  queue.scheduleCheckPendingRequests();
  expect(vi.getTimerCount()).toBe(1);
  vi.useRealTimers();
});

test.each(['nothing', 'pause', 'seek', 'stop'])(
  'a consumer with a slow handler meets %s as it does without the patch',
  async (event) => {
    async function callsBy({ Runner }) {
      const calls = [];
      const isAfter = (name) => event === name && calls.includes('handled 1');
      const runner = {
        get running() {
          return !isAfter('stop');
        },
        consumerGroup: {
          hasSeekOffset: () => isAfter('seek'),
          isPaused: () => isAfter('pause'),
          resolveOffset: ({ offset }) => calls.push(`resolved ${offset}`),
        },
        eachMessage: ({ message }) => (
          calls.push(`handled ${message.offset}`),
          vi.advanceTimersByTime(1)
        ),
        heartbeat: () => calls.push('heartbeat'),
        autoCommitOffsetsIfNecessary: () => calls.push('commit'),
      };
      const messages = ['0', '1', '2'].map((offset) => ({ offset }));
      await Runner.prototype.processEachMessage.call(runner, {
        topic: 't',
        partition: 0,
        messages,
      });
      return calls;
    }
    vi.useFakeTimers();
    expect(await callsBy(patched)).toEqual(await callsBy(original));
    vi.useRealTimers();
  },
);

test('a patch that would have no effect throws', () => {
  expect(() => replaceModule('kafkajs/src/errors', () => ({}))).toThrow('loaded before its patch');
  expect(() => replaceModule('kafkajs/src/gone', () => ({}))).toThrow('Cannot find module');
  expect(() => prototypeOf('kafkajs/src/consumer/seekOffsets', 'gone')).toThrow('no method gone');
});
