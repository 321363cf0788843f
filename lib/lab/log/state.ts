import type { GroupOffsets } from '../offsets';

export const LOG_PARTITIONS = 3;
export const MAX_MESSAGE_CHARS = 60;
export const MAX_MESSAGES = 120;
export const SAMPLE_COUNT = 12;
export const READERS = ['mailer', 'auditor'] as const;

export type ReaderName = (typeof READERS)[number];

export interface StoredMessage {
  text: string;
  partition: number;
  offset: number;
}

export interface ReaderState extends GroupOffsets {
  name: ReaderName;
  isReading: boolean;
  /** What it has read since its last rewind, as indexes into `messages`. */
  read: number[];
}

export interface LogState {
  /** In the order they were sent. */
  messages: StoredMessage[];
  readers: ReaderState[];
}
