import type { Policy } from '../../../lab/commits/state';
import type { Connection } from '../../kafka/clients';

export interface WorkerJob {
  connection: Connection;
  policy: Policy;
  topic: string;
  groupId: string;
  deadLetterTopic: string;
}

export interface ProviderCall {
  mail: number;
  idempotencyKey?: string;
}

export type ToWorker = { answer: 'accepted' | 'refused' };

export type FromWorker =
  | { joined: true }
  /** The offset of the record that it is working on. */
  | { inHand: number | null }
  | { call: ProviderCall };
