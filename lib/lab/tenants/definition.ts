import { defineLab, NO_SETTINGS } from '../definition';
import { ROUTINGS, type TenantsState } from './state';

export const tenants = defineLab<TenantsState>()({
  settings: NO_SETTINGS,
  tasks: ['compared'],
  measurements: () => ROUTINGS.map((routing) => `${routing}.tenants-late`),
  runsAtOnce: () => 9,
});
