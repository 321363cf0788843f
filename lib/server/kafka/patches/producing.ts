import { sum } from 'd3-array';
import { require } from './modules';

/** KafkaJS's own checksum goes a byte at a time, and took a sixth of a large backlog's writing. */
const crc32C = require('crc-32/crc32c') as { buf: (bytes: Buffer) => number };

const HEADER_BYTES = 61;
/** A record's length, attributes, time, offset, key and header count never take more than this. */
const MAX_RECORD_OVERHEAD_BYTES = 16;

const encodedBatches = new WeakSet<object>();

const sizeOfVarInt = (value: number): number => Math.ceil((32 - Math.clz32((value << 1) | 1)) / 7);

/**
 * Encodes a whole record batch of values without keys, in Kafka's format 2. Given to a producer as
 * the value of a partition's only message, it is stored as that many records.
 */
export function encodeBatch(values: string[], timestampMs = Date.now()): Buffer {
  const lengths = values.map((value) => Buffer.byteLength(value));
  const bytes = Buffer.allocUnsafe(
    HEADER_BYTES + sum(lengths) + values.length * MAX_RECORD_OVERHEAD_BYTES,
  );
  let at = HEADER_BYTES;
  function writeVarInt(value: number): void {
    let rest = (value << 1) ^ (value >> 31);
    for (; rest > 0x7f; rest >>>= 7) bytes[at++] = rest | 0x80;
    bytes[at++] = rest;
  }
  values.forEach((value, offsetDelta) => {
    const length = lengths[offsetDelta] ?? 0;
    writeVarInt(4 + sizeOfVarInt(offsetDelta) + sizeOfVarInt(length) + length);
    // No attributes and no time of its own; then the offset, no key, the value and no headers.
    at = bytes.writeUInt16BE(0, at);
    writeVarInt(offsetDelta);
    writeVarInt(-1);
    writeVarInt(length);
    at += bytes.write(value, at);
    writeVarInt(0);
  });

  const batch = bytes.subarray(0, at).fill(0, 0, HEADER_BYTES);
  batch.writeInt32BE(at - 12, 8);
  batch.writeInt8(2, 16);
  batch.writeInt32BE(values.length - 1, 23);
  for (const timeAt of [27, 35]) batch.writeBigInt64BE(BigInt(timestampMs), timeAt);
  // The producer id of a producer that is not idempotent.
  batch.writeBigInt64BE(-1n, 43);
  batch.writeInt32BE(values.length, 57);
  batch.writeInt32BE(crc32C.buf(batch.subarray(21)), 17);
  encodedBatches.add(batch);
  return batch;
}

export function isEncodedBatch(value: Buffer | undefined): boolean {
  return value !== undefined && encodedBatches.has(value);
}
