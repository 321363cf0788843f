import type { GroupOffsets } from '../offsets';
import type { Call } from '../round';

export const REMEDIES = ['heartbeat', 'longer-session', 'second-worker'] as const;

export type Remedy = (typeof REMEDIES)[number];

export const SHORT_SESSION_MS = 2_000;
export const LONG_SESSION_MS = 6_000;
export const SLOW_CALL_MS = 3_000;
export const USUAL_CALL_MS = 300;
/** The slow mail is the first, and these stand behind it. */
export const MAILS_BEHIND = 5;
/** How far back the picture reaches. */
export const SHOWN_MS = 24_000;

/** One of three services that begin alike, and the remedy that the reader can try on it. */
export interface SlowService {
  remedy: Remedy;
  isApplied: boolean;
  offsets: GroupOffsets;
  /** Those that the picture still shows. */
  calls: Call[];
  /** The broker's answers to a worker that it had given up for dead. */
  refusals: { worker: number; atMs: number; message: string }[];
  slowSends: number;
  othersSent: number;
}

export interface SlowState {
  atMs: number;
  services: SlowService[];
}
