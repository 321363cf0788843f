import { range } from 'd3-array';

/** The offsets that a reader has yet to read, in the order that it will. Their number is its lag. */
export function unreadOffsets(endOffset: number, cursor: number): number[] {
  return range(cursor, endOffset);
}
