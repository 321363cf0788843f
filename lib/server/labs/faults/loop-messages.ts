import type { Stage } from '../../../lab/faults/state';
import type { ByKind } from '../../../lab/kind';
import type { Queue } from '../../../lab/queue';
import type { Connection } from '../../kafka/clients';

export interface LoopJob {
  connection: Connection;
  lanes: ByKind<Queue & { perSecond: number }>;
}

export type ToLoopThread = { stage: Stage } | { stop: true };
export type FromLoopThread = { ready: true } | { sent: number } | { loopDelayMs: number };
