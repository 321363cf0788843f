import type { Route } from '../../../lab/design';
import type { FaultDetail, Stage } from '../../../lab/faults/state';
import type { ByKind, Kind } from '../../../lab/kind';
import type { Lane } from '../../../lab/lane';
import { flatOut, type Pace } from '../../../lab/pace';
import { mailHandler, type Handling } from '../../mail/handler';
import type { Ledger } from '../../mail/ledger';
import { Workers } from '../../mail/workers';
import type { RunContext } from '../../runs/lab';
import type { Probes } from './probes';

export const LANE_PACES: ByKind<Pace> = { urgent: flatOut(20), bulk: flatOut(10) };

/** Two lanes under a backlog, for a fault to break. */
export interface FaultContext extends RunContext {
  lanes: ByKind<Lane>;
  ledger: Ledger;
  probes: Probes;
  stage: () => Stage;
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

/** Starts a lane's one worker, in the lane's own group unless another is named. */
export async function startWorker(
  context: FaultContext,
  kind: Kind,
  { groupId, ...handling }: Partial<Handling & Pick<Lane, 'groupId'>> = {},
): Promise<Workers> {
  const lane = { ...context.lanes[kind], ...(groupId && { groupId }) };
  const workers = new Workers(context.scope, [lane]);
  await workers.add(lane, [
    mailHandler(context, context.ledger, { pace: LANE_PACES[kind], ...handling }),
  ]);
  return workers;
}
