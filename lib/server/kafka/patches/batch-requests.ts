import { sum } from 'd3-array';
import { prototypeOf, replaceModule, require } from './modules';
import { isEncodedBatch } from './producing';

/** Room for a batch's topic name, partition and length, and for the request's header. */
const MAX_FRAMING_BYTES = 400;
/** As many as one backlog has requests in flight. */
const MAX_SPARE_FRAMES = 3;

interface Produce {
  acks: number;
  timeout: number;
  topicData: {
    topic: string;
    partitions: { partition: number; messages: { value: Buffer }[] }[];
  }[];
}

type Encoder = { buf: Buffer; offset: number; buffer: Buffer } & {
  [Method in 'writeString' | 'writeInt16' | 'writeInt32' | 'writeBytes']: (
    value: unknown,
  ) => Encoder;
};

interface Request {
  apiKey: number;
  apiVersion: number;
  encodedProduce?: Produce;
  frame?: Encoder;
}

interface Sending {
  correlationId: number;
  clientId: string;
  request: Request;
}

interface Connection {
  send: (this: Connection, exchange: { request: Request }) => Promise<unknown>;
}

/** A large backlog makes so little other garbage that 60 MB of spent frames would wait for a collection. */
const spareFrames: Encoder[] = [];

function batchesOf({ topicData }: Produce): (Buffer | undefined)[] {
  return topicData.flatMap(({ partitions }) =>
    partitions.map(({ messages }) => messages[0]?.value),
  );
}

function emptyFrame(bytes: number): Encoder {
  const encoderClass = require('kafkajs/src/protocol/encoder') as new (bytes: number) => Encoder;
  const spare = spareFrames.pop();
  return spare && spare.buf.length >= bytes
    ? Object.assign(spare, { offset: 0 })
    : new encoderClass(bytes);
}

/** The whole request, with its length and header, so that each batch is copied only once. */
function frameOf({ correlationId, clientId, request }: Sending, produce: Produce): Encoder {
  const { acks, timeout, topicData } = produce;
  const frame = emptyFrame(
    sum(batchesOf(produce), (batch) => (batch?.length ?? 0) + MAX_FRAMING_BYTES),
  );
  frame.writeInt32(0).writeInt16(request.apiKey).writeInt16(request.apiVersion);
  frame.writeInt32(correlationId).writeString(clientId);
  frame.writeString(null).writeInt16(acks).writeInt32(timeout).writeInt32(topicData.length);
  for (const { topic, partitions } of topicData) {
    frame.writeString(topic).writeInt32(partitions.length);
    for (const { partition, messages } of partitions)
      frame.writeInt32(partition).writeBytes(messages[0]?.value);
  }
  frame.buf.writeInt32BE(frame.offset - 4);
  return frame;
}

/**
 * KafkaJS encodes each record anew for each topic, and then copies the result four times.
 */
export function acceptEncodedBatches(): void {
  const path = 'kafkajs/src/protocol/requests/produce/v3/request';
  replaceModule<(produce: Produce) => object>(path, (original) => (produce) => {
    const isEncoded = batchesOf(produce).every(isEncodedBatch);
    return isEncoded ? { ...original(produce), encodedProduce: produce } : original(produce);
  });
  replaceModule<(sending: Sending) => Promise<Encoder>>(
    'kafkajs/src/protocol/request',
    (original) => (sending) => {
      const { request } = sending;
      if (!request.encodedProduce) return original(sending);
      return Promise.resolve((request.frame = frameOf(sending, request.encodedProduce)));
    },
  );
}

/**
 * With this, a backlog of 500,000 peaks at 134 MB and not 200. It loads much of KafkaJS, so it comes
 * after every patch that replaces a module.
 */
export function reuseAnsweredFrames(): void {
  const prototype = prototypeOf<Connection>('kafkajs/src/network/connection', 'send');
  const { send } = prototype;
  prototype.send = function (exchange): Promise<unknown> {
    const { request } = exchange;
    if (!request.encodedProduce?.acks) return send.call(this, exchange);
    return send.call(this, exchange).then((answer) => {
      // Only an answer shows that the socket has finished with the bytes.
      if (request.frame && spareFrames.length < MAX_SPARE_FRAMES) spareFrames.push(request.frame);
      return answer;
    });
  };
}
