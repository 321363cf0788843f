import { HIGH_LANE_BUDGET_PER_SECOND } from '../../../lab/faults/state';
import type { Kind } from '../../../lab/kind';
import { RateLimit } from '../../meter/rate-limit';
import type { FaultContext, RunningFault } from './fault';

/** The newsletter client is marked high-priority. The fix gives each client a budget in that lane. */
export async function startMislabelled(context: FaultContext): Promise<RunningFault> {
  await context.startWorker('urgent');
  await context.startWorker('bulk');
  const budgets = {
    urgent: new RateLimit(HIGH_LANE_BUDGET_PER_SECOND),
    bulk: new RateLimit(HIGH_LANE_BUDGET_PER_SECOND),
  };

  function route(client: Kind): Kind {
    const isMarkedHigh = client === 'urgent' || context.stage() !== 'healthy';
    const hasBudgets = context.stage() === 'fixed';
    // #region route
    if (!isMarkedHigh) return 'bulk';
    // Past its budget, a client's mail is demoted, not dropped.
    if (hasBudgets && !budgets[client].tryTake()) return 'bulk';
    return 'urgent';
    // #endregion
  }

  return { route };
}
