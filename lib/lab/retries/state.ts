import type { GroupOffsets } from '../offsets';
import { countLate, type MailTimes, type RoundState } from '../round';

export const RETRY_POLICIES = ['in-place', 'retry-topic'] as const;

export type RetryPolicy = (typeof RETRY_POLICIES)[number];

export const RETRY_TROUBLES = ['recipient', 'outage'] as const;

export type RetryTrouble = (typeof RETRY_TROUBLES)[number];

export const RESETS = 24;
export const GAP_MS = 250;
export const CALL_MS = 40;
export const BACKOFF_MS = 1_500;
/** Either trouble begins with this reset. */
export const FIRST_TROUBLED = 3;
/** The failing recipient's mailbox refuses so many calls, and then recovers. */
export const REFUSALS = 3;
export const OUTAGE_MS = 4_000;

export interface RetriedMail extends MailTimes {
  isForFailingRecipient: boolean;
  refusedAtMs: number[];
}

export interface RetryingLane {
  policy: RetryPolicy;
  offsets: GroupOffsets[];
  mails: RetriedMail[];
  /** Mails that were sent while an earlier one to the same recipient still waited. */
  overtook: number;
}

export interface RetriesState extends RoundState {
  lanes: RetryingLane[];
}

export function countOthersLate({ mails }: RetryingLane, atMs: number): number {
  return countLate(
    mails.filter((mail) => !mail.isForFailingRecipient),
    atMs,
  );
}

export function countRefusals({ mails }: RetryingLane): number {
  return mails.flatMap(({ refusedAtMs }) => refusedAtMs).length;
}
