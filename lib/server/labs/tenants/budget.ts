import type { Design, Envelope, Route } from '../../../lab/design';
import { laneOf, startLane } from '../../../lab/lane';
import { BUDGET_PER_SECOND, WORKERS } from '../../../lab/tenants/state';
import { RateLimit } from '../../meter/rate-limit';

/** Two lanes, between which a tenant's own recent traffic decides. */
export function withBudgets(topic: string): Design {
  const main = laneOf(topic, WORKERS / 2);
  const overflow = laneOf(`${topic}.overflow`, WORKERS / 2);

  // #region route
  const budgets = new Map<string, RateLimit>();

  function route({ clientId: tenant, user }: Envelope): Route {
    const budget = budgets.get(tenant) ?? new RateLimit(BUDGET_PER_SECOND);
    budgets.set(tenant, budget);
    return { topic: budget.tryTake() ? main.topic : overflow.topic, key: user };
  }
  // #endregion

  return {
    title: 'A budget',
    lanes: [main, overflow],
    route,
    consume: ({ urgent, bulk }) =>
      Promise.all([startLane(main, urgent), startLane(overflow, bulk)]),
  };
}
