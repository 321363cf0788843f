import { sum } from 'd3-array';
import type { CheckedMail } from '../mailroom';

/** How many of `others` were sent while a mail waited. It counts up to now if the mail still waits. */
export function sentAhead(mail: CheckedMail, others: CheckedMail[]): number {
  return sum(others, ({ sentAtMs }) =>
    Number(
      sentAtMs !== null && sentAtMs > mail.storedAtMs && sentAtMs < (mail.sentAtMs ?? Infinity),
    ),
  );
}
