import { prototypeOf, replaceModule } from './modules';

interface Decoder {
  buffer: Buffer;
  offset: number;
  readVarInt(): number;
}

interface BatchContext {
  firstOffset: string;
  isControlBatch: boolean;
}

type DecodeRecord = (decoder: Decoder, batch: BatchContext) => object;

/** Offsets with this few digits are exact as numbers. */
const MAX_EXACT_DIGITS = 15;

/** A record with a value and nothing else. It has no timestamp, which no lab reads. */
class PlainRecord {
  constructor(
    readonly batchContext: BatchContext,
    private readonly offsetDelta: number,
    private readonly memory: ArrayBufferLike,
    private readonly valueAt: number,
    private readonly valueBytes: number,
  ) {}

  get offset(): string {
    return String(Number(this.batchContext.firstOffset) + this.offsetDelta);
  }

  get value(): Buffer {
    return Buffer.from(this.memory, this.valueAt, this.valueBytes);
  }
}

/**
 * A fetched record waits long enough to be copied by the garbage collector, so it should be small.
 */
export function decodePlainRecordsLazily(): void {
  replaceModule<DecodeRecord>('kafkajs/src/protocol/recordBatch/record/v0/decoder', (original) => {
    return (decoder, batch) => {
      const { buffer, offset: start } = decoder;
      const isPlainBatch = !batch.isControlBatch && batch.firstOffset.length <= MAX_EXACT_DIGITS;
      // The first two bytes are the attributes and the record's own time.
      if (isPlainBatch && buffer[start] === 0 && buffer[start + 1] === 0) {
        decoder.offset += 2;
        const offsetDelta = decoder.readVarInt();
        const valueBytes = decoder.readVarInt() === -1 ? decoder.readVarInt() : -1;
        const hasNoHeaders = valueBytes >= 0 && buffer[decoder.offset + valueBytes] === 0;
        const valueAt = buffer.byteOffset + decoder.offset;
        if (hasNoHeaders)
          return new PlainRecord(batch, offsetDelta, buffer.buffer, valueAt, valueBytes);
        decoder.offset = start;
      }
      return original(decoder, batch);
    };
  });
}

interface Place {
  topic: string;
  partition: number;
}

interface Runner {
  running: boolean;
  consumerGroup: {
    hasSeekOffset(place: Place): boolean;
    resolveOffset(place: Place & { offset: string }): void;
    isPaused(topic: string, partition: number): boolean;
  };
  eachMessage(record: object): Promise<void>;
  heartbeat(): Promise<void>;
  autoCommitOffsetsIfNecessary(): Promise<void>;
  processEachMessage(
    this: Runner,
    batch: Place & { messages: { offset: string }[] },
  ): Promise<void>;
}

/**
 * After every record, a consumer looks for a seek, a heartbeat and a commit, with a JSON key, five promises
 * and two BigInts. This looks once a millisecond, which saves CPU. A handler that
 * throws gets no commit of the records before it, and no record has a `pause`; the labs need neither.
 */
export function keepBooksOnceAMillisecond(): void {
  const runner = prototypeOf<Runner>('kafkajs/src/consumer/runner', 'processEachMessage');
  runner.processEachMessage = async function ({ topic, partition, messages }): Promise<void> {
    const { consumerGroup: group } = this;
    const heartbeat = (): Promise<void> => this.heartbeat();
    const isCutShort = (): boolean => !this.running || group.hasSeekOffset({ topic, partition });
    if (isCutShort()) return;
    let checkedAtMs = 0;
    for (const message of messages) {
      await this.eachMessage({ topic, partition, message, heartbeat });
      if (Date.now() === checkedAtMs && message !== messages.at(-1)) continue;
      checkedAtMs = Date.now();
      group.resolveOffset({ topic, partition, offset: message.offset });
      await heartbeat();
      await this.autoCommitOffsetsIfNecessary();
      if (group.isPaused(topic, partition) || isCutShort()) return;
    }
  };
}
