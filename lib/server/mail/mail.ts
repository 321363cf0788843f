import type { Envelope } from '../../lab/design';

/** What a record's value says of its mail. */
export interface Mail extends Envelope {
  /** The mail's id within its run. Single mails count from 0, and each backlog has a range of its own. */
  sequence: number;
  createdAtMs: number;
}

const OPENING = '{"sequence":';
const [ZERO = 0, COMMA] = Buffer.from('0,');

/** A record that some other client wrote to a run's topic. */
export class ForeignRecord extends Error {}

export function encodeMail(mail: Partial<Mail>, more?: object): string {
  const { sequence, clientId, createdAtMs } = mail;
  const to = `reader-${sequence}@example.com`;
  return JSON.stringify({ sequence, clientId, to, createdAtMs, ...more });
}

/** Gives the same text as `encodeMail`, without making an object for each of 500,000 mails. */
export function backlogEncoder(clientId: string): (sequence: number) => string {
  const middle = `,"clientId":${JSON.stringify(clientId)},"to":"reader-`;
  return (sequence) => `${OPENING}${sequence}${middle}${sequence}@example.com"}`;
}

export function decodeMail(value: Buffer | string | null): Mail {
  try {
    const mail = JSON.parse(String(value)) as Mail;
    if (Number.isInteger(mail.sequence)) return mail;
  } catch {
    // The error below serves for both faults.
  }
  throw new ForeignRecord('The record is not JSON with a whole-number sequence.');
}

/** A class reads 120,000 records a second, and parsing them all would take a seventh of a core. */
export function sequenceIn(value: Buffer | null): number {
  let [at, sequence] = [0, 0];
  while (at < OPENING.length && value?.[at] === OPENING.charCodeAt(at)) at += 1;
  if (at < OPENING.length || !value) return decodeMail(value).sequence;
  for (let digit; (digit = (value[at] ?? 0) - ZERO) >= 0 && digit <= 9; at += 1)
    sequence = sequence * 10 + digit;
  return at > OPENING.length && value[at] === COMMA ? sequence : decodeMail(value).sequence;
}
