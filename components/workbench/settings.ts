import type { ReadChoices } from '@/lib/workbench/choices';
import type { HashName } from '@/lib/workbench/hashes';
import type { KeyForm } from '@/lib/workbench/key-bytes';
import { MAX_PARTITIONS } from '@/lib/workbench/limits';
import type { SpreadChoices } from '@/lib/workbench/spread';

export const CLIENT_NAMES: Record<HashName, string> = {
  murmur2: 'Java, KafkaJS',
  crc32: 'librdkafka',
  fnv1a: 'sarama',
};

const HASH_LABELS = { murmur2: 'murmur2', crc32: 'CRC32', fnv1a: 'FNV-1a' };

export const describeHash = (hash: HashName): string =>
  `${HASH_LABELS[hash]} (${CLIENT_NAMES[hash]})`;

export const FORM_NAMES: Record<KeyForm, string> = {
  text: 'Text',
  long: 'Java Long',
  integer: 'Java Integer',
  uuid: 'UUID, 16 bytes',
  hex: 'Hex',
  base64: 'Base64',
};

/** All that the reader has chosen. It outlives Back and a reload. */
export interface Settings {
  partitions: string;
  newPartitions: string;
  /** Otherwise New count rises to stay above Partitions. */
  wasNewCountTypedLast: boolean;
  hash: HashName;
  form: KeyForm;
  onlyMoved: boolean;
  reading: ReadChoices;
}

export const DEFAULT_SETTINGS: Settings = {
  partitions: '6',
  newPartitions: '12',
  wasNewCountTypedLast: false,
  hash: 'murmur2',
  form: 'text',
  onlyMoved: false,
  reading: {},
};

export function partitionCountIn(text: string): number | null {
  const count = Number(text);
  return Number.isInteger(count) && count >= 1 && count <= MAX_PARTITIONS ? count : null;
}

export function newCountText({
  partitions,
  newPartitions,
  wasNewCountTypedLast,
}: Settings): string {
  const count = partitionCountIn(partitions) ?? 0;
  const isPassed = !wasNewCountTypedLast && count > (partitionCountIn(newPartitions) ?? Infinity);
  return isPassed ? String(Math.min(2 * count, MAX_PARTITIONS)) : newPartitions;
}

/** While a count cannot be read, the keys still are, though no spread is shown. */
export function spreadChoicesOf(settings: Settings, page: number): SpreadChoices {
  const partitions = partitionCountIn(settings.partitions) ?? 1;
  const newPartitions = partitionCountIn(newCountText(settings)) ?? 1;
  return { partitions, newPartitions, hash: settings.hash, onlyMoved: settings.onlyMoved, page };
}
