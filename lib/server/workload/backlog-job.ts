import type { Route } from '../../lab/lanes/design';
import type { Connection } from '../kafka/clients';

/** The same bulk mails, written to each of several topics. */
export interface BacklogJob {
  connection: Connection;
  routes: Route[];
  count: number;
  clientId: string;
  campaign: number;
  createdAtMs: number;
}

export type ToBacklogThread = { job: BacklogJob } | { cancel: true };
export type FromBacklogThread = { written: number } | { finished: true } | { error: string };
