import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';

const require = createRequire(import.meta.url);
const RECORD = 'kafkajs/src/protocol/recordBatch/record/v0';
const GROUP = 'kafkajs/src/producer/groupMessagesPerPartition';
const original = { encode: require(RECORD), group: require(GROUP) };
await import('./patches');
const patched = { encode: require(RECORD), group: require(GROUP) };

const bytes = fc.oneof(
  fc.constantFrom(null, undefined),
  fc.string({ unit: 'binary', size: 'medium' }),
  fc.uint8Array({ size: 'large' }).map((array) => Buffer.from(array)),
);

test('records are grouped and encoded to the same bytes as without the patches', () => {
  expect(patched.encode).not.toBe(original.encode);
  expect(patched.group).not.toBe(original.group);
  const message = fc.record(
    {
      key: bytes,
      value: bytes,
      headers: fc.dictionary(fc.string(), fc.string()),
      timestamp: fc.nat(9),
      partition: fc.nat(3),
    },
    { requiredKeys: ['value', 'partition'] },
  );
  fc.assert(
    fc.property(fc.array(message), fc.nat(100_000), (messages, offsetDelta) => {
      const wire = ({ group, encode }) =>
        Object.entries(
          group({
            partitionMetadata: [{}],
            messages,
            partitioner: ({ message }) => message.partition,
          }),
        ).map(([partition, records]) => [
          partition,
          records.map((record) =>
            encode({
              ...record,
              offsetDelta,
              timestampDelta: record.timestamp ?? 0,
            }).buffer.toString('hex'),
          ),
        ]);
      expect(wire(patched)).toEqual(wire(original));
    }),
    { seed: 1 },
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
