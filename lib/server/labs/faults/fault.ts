import type { Route } from '../../../lab/design';
import type { FaultDetail, Stage } from '../../../lab/faults/state';
import type { ByKind, Kind } from '../../../lab/kind';
import type { Lane } from '../../../lab/lane';
import { flatOut, type Pace } from '../../../lab/pace';
import type { RunningDesign } from '../../mail/running-design';
import type { RunContext } from '../../meter/run-context';
import type { Probes } from './probes';

export const LANE_PACES: ByKind<Pace> = { urgent: flatOut(20), bulk: flatOut(10) };

/** Two lanes under a backlog, for a fault to break. */
export interface FaultContext extends RunContext {
  lanes: ByKind<Lane>;
  running: RunningDesign;
  probes: Probes;
  stage: () => Stage;
  startWorker: (kind: Kind) => Promise<void>;
  sendBulk: (createdAtMs: number, route: Route, onSent?: () => void) => void;
}

/** Whatever a fault leaves out is as in two healthy lanes. */
export interface RunningFault {
  /** The lane for a mail. */
  route?(kind: Kind): Kind;
  probeGapMs?: number;
  /** Creates one urgent mail. */
  probe?(createdAtMs: number): void;
  /** Calls come one at a time. */
  onStage?(stage: Stage): Promise<void> | void;
  detail?(): FaultDetail;
}
