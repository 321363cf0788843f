import type { GroupOffsets } from '../offsets';
import type { RoundState } from '../round';

export const STEPS = [
  'start-from-beginning',
  'start-at-latest',
  'route',
  'write-both',
  'new-group',
  'route-back',
  'stop',
] as const;

export type Step = (typeof STEPS)[number];

export const MAX_STEPS = 4;
export const NEWSLETTERS = 120;
export const CALL_MS = 40;
export const RESET_GAP_MS = 250;
/** So many resets come before the first step, between any two, and after the last. */
export const RESETS_PER_STEP = 6;

/**
 * Mail is `lost` when its group has gone past it unsent. It is `stranded` when the run ends
 * with it in a topic that nobody reads.
 */
export type Fate = 'waiting' | 'sent' | 'repeated' | 'lost' | 'stranded';

export type Destination = 'old' | 'lane' | 'both';

/** Where resets go after each of the producer's steps. */
export const DESTINATIONS: Partial<Record<Step, Destination>> = {
  route: 'lane',
  'write-both': 'both',
  'route-back': 'old',
};

export interface RolloutState extends RoundState {
  /** For each step that has been taken, how many resets had been written by then. */
  takenAfter: number[];
  resets: { writtenTo: Destination; fate: Fate }[];
  newsletters: Fate[];
  old: GroupOffsets;
  lane: GroupOffsets;
  isLaneRead: boolean;
}

export const HARMS = ['lost', 'repeated', 'stranded'] as const;

/** It names the steps, so that a guess about one order is never set beside another's result. */
export function measurementOf(steps: Step[], harm: (typeof HARMS)[number]): string {
  return [...steps, harm].join('.');
}

export function countFate({ resets, newsletters }: RolloutState, wanted: Fate): number {
  return [...resets.map(({ fate }) => fate), ...newsletters].filter((fate) => fate === wanted)
    .length;
}
