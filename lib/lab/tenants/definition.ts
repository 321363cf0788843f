import { defineLab, NO_SETTINGS } from '../definition';
import { ROUTINGS, type TenantsState } from './state';

export const tenants = defineLab<TenantsState>()({
  settings: NO_SETTINGS,
  tasks: ['compared'],
  measurements: () => [
    {
      names: ROUTINGS.map((routing) => `${routing}.tenants-late`),
      kind: 'count',
      isSettled: (byRecipient, _byTenant, withBudget) => withBudget.most < byRecipient.least,
      task: 'compared',
    },
  ],
  runsAtOnce: () => 9,
});
