import type { Fate } from '../../../lab/commits/state';

export interface Evidence {
  /** From the provider's books. */
  sendCount: number;
  /** From the dead-letter topic. Null while that has records still to be read. */
  isParked: boolean | null;
  /** Of the mail's newest record; undefined until the broker has stored it. */
  offset: number | undefined;
  committedOffset: number;
  offsetInHand: number | null;
}

/** No worker says that it lost a mail. Lost is what is left: committed, yet neither sent nor parked. */
export function fateOf(evidence: Evidence): Fate {
  const { sendCount, isParked, offset, committedOffset, offsetInHand } = evidence;
  if (sendCount > 0) return sendCount > 1 ? 'duplicated' : 'sent';
  if (isParked) return 'parked';
  const isPassed = offset !== undefined && offset < committedOffset && offset !== offsetInHand;
  return isPassed && isParked === false ? 'lost' : 'waiting';
}
