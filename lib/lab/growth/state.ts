import type { GroupOffsets } from '../offsets';

export const PARTITIONS_BEFORE = 3;
export const PARTITIONS_AFTER = 6;
export const KEY_COUNT = 240;
export const BACKLOG_MAILS = 900;

export interface KeyState {
  /** Where its first and its second record went. */
  before: number;
  after: number | null;
  /** Null until either has been handled. */
  isSecondFirst: boolean | null;
}

export interface GrowthState extends GroupOffsets {
  phase: 'queued' | 'growing' | 'draining' | 'drained';
  keys: KeyState[];
  /** Files in the topic's folders on the broker. */
  files: { before: number; after: number | null };
  /** The broker's answer to a request for fewer partitions. */
  shrinkAnswer: string | null;
}

export function hasMoved({ before, after }: KeyState): boolean {
  return after !== null && after !== before;
}
