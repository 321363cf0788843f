import type { Policy } from '../../../lab/commits/state';

export interface WorkerJob {
  address: string;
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
