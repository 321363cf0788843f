import type { Route } from '../../lab/lanes/design';

/** The same bulk mails, written to each of several topics. */
export interface BacklogJob {
  address: string;
  routes: Route[];
  count: number;
  clientId: string;
  campaign: number;
  createdAtMs: number;
}

export type ToBacklogThread = { job: BacklogJob } | { cancel: true };
export type FromBacklogThread = { written: number } | { finished: true } | { error: string };
