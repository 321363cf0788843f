import { HIGH_LANE_BUDGET_PER_SECOND } from '../../../lab/faults/state';
import type { Kind } from '../../../lab/kind';
import { RateLimit } from '../../runs/rate-limit';
import { startLaneWorker, type FaultRig, type RunningFault } from './fault';

/** The newsletter client is marked high-priority. The fix gives each client a budget in that lane. */
export async function startMislabelled(rig: FaultRig): Promise<RunningFault> {
  await startLaneWorker(rig, 'urgent');
  await startLaneWorker(rig, 'bulk');
  const budgets = {
    urgent: new RateLimit(HIGH_LANE_BUDGET_PER_SECOND),
    bulk: new RateLimit(HIGH_LANE_BUDGET_PER_SECOND),
  };

  function route(client: Kind): Kind {
    const isMarkedHigh = client === 'urgent' || rig.stage() !== 'healthy';
    const hasBudgets = rig.stage() === 'fixed';
    // #region route
    if (!isMarkedHigh) return 'bulk';
    // Past its budget, a client's mail is demoted, not dropped.
    if (hasBudgets && !budgets[client].tryTake()) return 'bulk';
    return 'urgent';
    // #endregion
  }

  return { route };
}
