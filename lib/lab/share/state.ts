import type { GroupOffsets } from '../offsets';
import type { Call, MailTimes, RoundState } from '../round';

export const SHARE_TROUBLES = ['backlog', 'stuck'] as const;

export type ShareTrouble = (typeof SHARE_TROUBLES)[number];

export type Grouping = 'consumer-group' | 'share-group' | 'share-lanes';

export const GROUPINGS: Record<ShareTrouble, Grouping[]> = {
  backlog: ['consumer-group', 'share-group', 'share-lanes'],
  stuck: ['consumer-group', 'share-group'],
};

export const MEMBERS = 8;
export const NEWSLETTERS: Record<ShareTrouble, number> = { backlog: 96, stuck: 48 };
/** A recipient's newsletters are written one after the other. */
export const MAILS_PER_RECIPIENT = 4;
export const MEAN_CALL_MS = 400;
/** Under `stuck`, the provider never answers a call for the mail at this offset. */
export const STUCK_MAIL = 3;
export const LOCK_MS = 2_000;
export const DELIVERY_LIMIT = 3;

/** Calls take from 250 to 550 ms, in an order that favours no mail of a recipient. */
export function callMsOf(mail: number): number {
  return MEAN_CALL_MS + 50 * (((5 * mail) % 7) - 3);
}

export interface GroupAtWork {
  grouping: Grouping;
  calls: Call[];
  /** By offset. */
  isSent: boolean[];
  /** It is written last, and only under `backlog`. */
  reset: MailTimes | null;
  /** Newsletters that were sent while an earlier one to the same recipient still waited. */
  overtook: number;
  /** The end offset of a share group's dead-letter topic. Null if it is not known, or there is none. */
  deadLetters: number | null;
}

export interface ShareState extends RoundState {
  groups: GroupAtWork[];
  /** The consumer group's, since a share group has none. */
  offsets: GroupOffsets;
}

export function countBusyMembers({ calls }: GroupAtWork): number {
  return new Set(calls.map(({ worker }) => worker)).size;
}

export function countSent({ isSent }: GroupAtWork): number {
  return isSent.filter(Boolean).length;
}

/** Of the stuck mail. */
export function countDeliveries({ calls }: GroupAtWork): number {
  return calls.filter(({ mail }) => mail === STUCK_MAIL).length;
}
