import type { GroupOffsets } from '../offsets';
import type { LayoutId } from './layouts';

/** A trickle leaves a longer gap than any event takes, so it sends only the first few. */
export const TRICKLE_EVENTS = 96;
export const TRICKLE_GAP_MS = 80;

export type SendPattern = 'burst' | 'trickle';

export interface LayoutState extends GroupOffsets {
  id: LayoutId;
  /** Indexes into the events, in the order their handling ended. */
  finished: number[];
  perSecond: number | null;
}

export interface OrderingState {
  /** `disturbance` says why the round's rates are not a fair test. */
  round: { pace: SendPattern; eventCount: number; isOver: boolean; disturbance?: string } | null;
  layouts: LayoutState[];
}
