import murmurhash from 'murmurhash';

const KAFKA_SEED = 0x9747b28c;

/** The hash of Java's and KafkaJS's partitioners, which drop its top bit. */
export function murmur2(key: Uint8Array | string): number {
  return murmurhash.v2(key, KAFKA_SEED) & 0x7fffffff;
}
