import type { Broker } from 'kafkajs';
import { require } from './patches/modules';

interface Encoder {
  writeInt8(value: number): Encoder;
  writeUVarInt(value: number): Encoder;
  writeUVarIntString(value: string): Encoder;
}

interface Decoder {
  forward(bytes: number): void;
  readInt32(): number;
  readUVarIntString(): string | null;
  readUVarIntArray<Item>(read: () => Item): Item[] | null;
  readTaggedFields(): unknown;
}

export interface ModernMember {
  memberId: string;
  topics: string[];
}

const CONSUMER_GROUP_DESCRIBE = 69;

function encodeRequest(groupId: string): Encoder {
  const Encoder = require('kafkajs/src/protocol/encoder') as new () => Encoder;
  const header = new Encoder().writeUVarInt(0);
  // A compact array gives its length plus one. No operations are asked for, and there are no tags.
  return header.writeUVarInt(2).writeUVarIntString(groupId).writeInt8(0).writeUVarInt(0);
}

function decodeMembers(payload: Buffer): ModernMember[] {
  const Decoder = require('kafkajs/src/protocol/decoder') as new (bytes: Buffer) => Decoder;
  const decoder = new Decoder(payload);
  const string = (): string => decoder.readUVarIntString() ?? '';
  const list = <Item>(read: () => Item): Item[] => decoder.readUVarIntArray(read) ?? [];
  const skipStrings = (count: number): unknown => Array.from({ length: count }, string);

  function assignedTopics(): string[] {
    const topics = list(() => {
      decoder.forward(16); // The topic's id
      const topic = string();
      list(() => decoder.readInt32());
      decoder.readTaggedFields();
      return topic;
    });
    decoder.readTaggedFields();
    return topics;
  }

  function member(): ModernMember {
    const memberId = string();
    skipStrings(2); // Instance and rack
    decoder.forward(4); // Epoch
    skipStrings(2); // Client and host
    const subscribed = list(string);
    skipStrings(1); // Subscription pattern
    const topics = [...subscribed, ...assignedTopics(), ...assignedTopics()];
    decoder.readTaggedFields();
    return { memberId, topics };
  }

  decoder.readTaggedFields();
  decoder.forward(4 + 1 + 2); // Throttle time, the count of groups, and the one group's error code
  skipStrings(3); // Error message, id and state
  decoder.forward(4 + 4); // Epochs
  skipStrings(1); // Assignor
  return list(member);
}

/** KafkaJS predates KIP-848 and calls such a group dead, so this sends ConsumerGroupDescribe itself. */
export function describeModernGroup(broker: Broker, groupId: string): Promise<ModernMember[]> {
  const { connectionPool } = broker as unknown as {
    connectionPool: { send(exchange: object): Promise<ModernMember[]> };
  };
  return connectionPool.send({
    request: {
      apiKey: CONSUMER_GROUP_DESCRIBE,
      apiVersion: 0,
      apiName: 'ConsumerGroupDescribe',
      encode: () => encodeRequest(groupId),
    },
    response: { decode: decodeMembers, parse: (members: ModernMember[]) => members },
  });
}
