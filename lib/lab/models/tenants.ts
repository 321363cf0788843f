import { range } from 'd3-array';
import { murmur2 } from '../murmur2';
import {
  BIG_TENANT,
  BUDGET_PER_SECOND,
  CALL_MS,
  SMALL_TENANTS,
  WORKERS,
  type Routing,
} from '../tenants/state';

export interface TenantsInPartition {
  campaignMails: number;
  smallTenants: number;
  /** Of the small tenants' mail, which stands behind the campaign's. */
  waitMs: number;
}

const partitionOf = (key: string): number => murmur2(key) % WORKERS;

function shareOut(routing: Routing, campaignMails: number, partition: number): [number, number] {
  if (routing === 'by-recipient') return [campaignMails / WORKERS, SMALL_TENANTS.length / WORKERS];
  if (routing === 'by-tenant') {
    const neighbours = SMALL_TENANTS.filter((tenant) => partitionOf(tenant) === partition);
    return [partitionOf(BIG_TENANT) === partition ? campaignMails : 0, neighbours.length];
  }
  const [perTopic, withinBudget] = [WORKERS / 2, Math.min(BUDGET_PER_SECOND, campaignMails)];
  return partition < perTopic
    ? [withinBudget / perTopic, SMALL_TENANTS.length / perTopic]
    : [(campaignMails - withinBudget) / perTopic, 0];
}

/** Under `budget`, the last two are the overflow topic's. */
export function tenantsByPartition(routing: Routing, campaignSize: number): TenantsInPartition[] {
  return range(WORKERS).map((partition) => {
    const [campaignMails, smallTenants] = shareOut(routing, campaignSize, partition);
    return { campaignMails, smallTenants, waitMs: (campaignMails + smallTenants) * CALL_MS };
  });
}
