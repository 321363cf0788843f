import { countLate, LATE_MS } from '@/lib/lab/round';
import type { TenantsState } from '@/lib/lab/tenants/state';
import type { Narration } from '../panel/narration';

export const INVITATION =
  'One tenant sends 2,000 newsletters. Then twenty others send one mail each. Each service has four workers.';

export function narrate({ services, atMs, isFinished }: TenantsState): Narration {
  if (isFinished) {
    const [byRecipient, byTenant, withBudget] = services.map(({ smallMails }) =>
      countLate(smallMails, atMs),
    );
    return {
      happening: `Of twenty small tenants, ${byRecipient} waited over 1 s when keyed by recipient, ${byTenant} when keyed by tenant, and ${withBudget} with a budget.`,
    };
  }
  const busy = services.filter(({ campaignDoneAtMs }) => campaignDoneAtMs === null);
  if (atMs > LATE_MS && busy.every(({ routing }) => routing === 'by-tenant'))
    return {
      happening: 'Keyed by tenant, one worker has the whole campaign, while the other three idle.',
    };
  return {
    happening:
      'The campaign is in the logs, and each small tenant’s mail stands at the back of its partition.',
  };
}
