import type { GroupOffsets } from '../offsets';
import type { MailTimes, RoundState } from '../round';

export const ROUTINGS = ['by-recipient', 'by-tenant', 'budget'] as const;

export type Routing = (typeof ROUTINGS)[number];

/** Each has a partition of its own. Under `budget`, half of them serve the overflow topic. */
export const WORKERS = 4;
export const CALL_MS = 5;
export const CAMPAIGN_MAILS = 2_000;
export const BUDGET_PER_SECOND = 50;
export const BIG_TENANT = 'tenant-0';
export const SMALL_TENANTS = Array.from({ length: 20 }, (_, index) => `tenant-${index + 1}`);

export interface SmallMail extends MailTimes {
  /** Null until the broker has stored it. */
  position: { partition: number; offset: number } | null;
}

export interface RoutedService {
  routing: Routing;
  /** The main topic, and then the overflow topic if there is one. */
  offsets: GroupOffsets[];
  /** One from each small tenant. */
  smallMails: SmallMail[];
  campaignSent: number;
  campaignDoneAtMs: number | null;
}

export interface TenantsState extends RoundState {
  services: RoutedService[];
}
