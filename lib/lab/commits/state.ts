import type { GroupOffsets } from '../offsets';

export const POLICIES = ['always-commit', 'at-most-once', 'at-least-once', 'dead-letters'] as const;

export type CommitPolicy = (typeof POLICIES)[number];

export const TROUBLES = ['none', 'poison', 'crash-before-send', 'crash-after-send'] as const;

export type MailFault = (typeof TROUBLES)[number];

export const FATES = ['sent', 'lost', 'duplicated', 'parked', 'waiting'] as const;

/** Each mail has exactly one. `sent` means sent once. */
export type Fate = (typeof FATES)[number];

export const MAILS_PER_BATCH = 3;
export const MAX_MAILS = 24;

/** A record of the dead-letter topic, as read back from it. */
export interface ParkedMail {
  mail: number;
  value: string;
  reason: string;
}

export interface PolicyState {
  policy: CommitPolicy;
  offsets: GroupOffsets;
  /** By mail. */
  fates: Fate[];
  /** Null from a crash until the next process has joined the group. */
  pid: number | null;
  /** The processes that SIGKILL has ended. */
  killedPids: number[];
  /** Second sends that the provider recognised by their key, and dropped. */
  repeatsDropped: number;
}

export interface CommitsState {
  isProviderFailing: boolean;
  honoursKeys: boolean;
  /** By mail. */
  troubles: MailFault[];
  policies: PolicyState[];
  parked: ParkedMail[];
}

export function countOf(fate: Fate, { fates }: Pick<PolicyState, 'fates'>): number {
  return fates.filter((other) => other === fate).length;
}
