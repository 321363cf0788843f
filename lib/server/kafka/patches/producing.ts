import type KafkaJs from 'kafkajs';
import { replaceModule, require } from './modules';

type GroupMessages = (
  batch: Omit<KafkaJs.PartitionerArgs, 'message'> & {
    messages: KafkaJs.Message[];
    partitioner: (args: KafkaJs.PartitionerArgs) => number;
  },
) => Record<number, KafkaJs.Message[]>;

/** The original copies a partition's whole list for each record that it adds. */
export function groupInLinearTime(): void {
  replaceModule<GroupMessages>('kafkajs/src/producer/groupMessagesPerPartition', () => {
    return ({ topic, partitionMetadata, messages, partitioner }) => {
      const groups: Record<number, KafkaJs.Message[]> = {};
      if (partitionMetadata.length === 0) return groups;
      for (const message of messages) {
        const { key, value, headers, timestamp } = message;
        // KafkaJS later spreads each record and adds these two fields. Overwriting is far cheaper.
        const record = { key, value, headers, timestamp, offsetDelta: 0, timestampDelta: 0 };
        (groups[partitioner({ topic, partitionMetadata, message })] ??= []).push(record);
      }
      return groups;
    };
  });
}

type Bytes = Buffer | string | null | undefined;

interface Encoder {
  buf: Buffer;
  offset: number;
  writeInt8(value: number): Encoder;
  writeVarInt(value: number): Encoder;
  writeVarIntBytes(value: Bytes): Encoder;
}

type EncodeRecord = (record: {
  offsetDelta: number;
  timestampDelta: number;
  key: Bytes;
  value: Bytes;
  headers?: object;
}) => Encoder;

/**
 * The original does BigInt arithmetic for every record, which is most of the cost of a fill. A record
 * with no headers and no timestamp of its own needs none.
 */
export function encodePlainRecordsCheaply(): void {
  const encoderClass = require('kafkajs/src/protocol/encoder') as {
    prototype: Encoder;
    sizeOfVarInt(value: number): number;
    sizeOfVarIntBytes(value: Bytes): number;
  };
  const ATTRIBUTES_TIMESTAMP_AND_HEADERS_BYTES = 3;
  replaceModule<EncodeRecord>('kafkajs/src/protocol/recordBatch/record/v0', (original) => {
    return (record) => {
      const { offsetDelta, timestampDelta, key, value, headers } = record;
      if (headers !== undefined || timestampDelta !== 0) return original(record);
      const bodyBytes =
        ATTRIBUTES_TIMESTAMP_AND_HEADERS_BYTES +
        encoderClass.sizeOfVarInt(offsetDelta) +
        encoderClass.sizeOfVarIntBytes(key) +
        encoderClass.sizeOfVarIntBytes(value);
      const encoder = Object.create(encoderClass.prototype) as Encoder;
      encoder.buf = Buffer.allocUnsafe(encoderClass.sizeOfVarInt(bodyBytes) + bodyBytes);
      encoder.offset = 0;
      return encoder
        .writeVarInt(bodyBytes)
        .writeInt8(0)
        .writeInt8(0)
        .writeVarInt(offsetDelta)
        .writeVarIntBytes(key)
        .writeVarIntBytes(value)
        .writeInt8(0);
    };
  });
}
