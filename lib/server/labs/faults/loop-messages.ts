import type { Stage } from '../../../lab/faults/state';
import type { ByKind } from '../../../lab/kind';
import type { Queue } from '../../../lab/race/design';

export interface LoopJob {
  address: string;
  lanes: ByKind<Queue & { perSecond: number }>;
}

export type ToLoopThread = { stage: Stage } | { stop: true };
export type FromLoopThread = { ready: true } | { sent: number } | { loopDelayMs: number };
