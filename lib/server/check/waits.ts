import { max } from 'd3-array';
import { plural } from '../../lab/format';
import type { Check } from './check';
import { lost, type Breach } from './contract-rules';
import { isSettled, wasRefused, type CheckedMail } from './mailroom';

/** The longest healthy gap that has been measured, on an overloaded machine, is 3.5 s. */
export const STANDSTILL_MS = 15_000;
/** Mail that is committed and unsent is given this long, in case the worker still has it in hand. */
const LOSS_MS = 6_000;
/** The contract's 15 s, and time for the checker to see it. */
const COMMIT_MS = 17_000;
/** The contract allows a call to be held for 7 s. */
export const HOLD_MS = 6_500;

function whyStuck(check: Check, mail: CheckedMail): string {
  if (mail.requeuedAtMs !== null)
    return 'It was written to Kafka for a retry, and nothing sent it from there. Does a consumer read RETRY_TOPIC, from the earliest offset?';
  const blocker = check.mailroom.mails.find((other) => other.flaw && !isSettled(other));
  if (blocker)
    return `The consumer has probably thrown on ${blocker.id}, which can never be sent, and has stopped or reads it again and again. Park such a record, and go on.`;
  if (wasRefused(mail))
    return 'The refusal probably raised an error that stopped the consumer, or its thread.';
  return 'The consumer has stopped, or waits for something that never comes. If its thread died, the worker’s own output should say why.';
}

function standstill(check: Check, mail: CheckedMail): Breach {
  return {
    rule: 'keeps-sending',
    finding: `No mail has been finished for 15 s, and ${mail.id} still waits.`,
    cause: whyStuck(check, mail),
    mail,
    ending: mail.calls.length > 0 ? 'It is still not sent.' : 'The provider has never seen it.',
  };
}

/** Waits for `test`, for as long as the worker goes on finishing mail. */
export function whileMailFlows<Value>(
  check: Check,
  test: () => Value | false | null | undefined,
  awaited = check.mailroom.mails,
): Promise<Value> {
  const { timeline, mailroom } = check;
  const beganAtMs = timeline.elapsedMs;
  return check.until(() => {
    const value = test();
    if (value) return value;
    const finishedAtMs = max(mailroom.mails, (mail) => mail.sentAtMs ?? mail.parkedAtMs);
    const stillMs = timeline.elapsedMs - Math.max(beganAtMs, finishedAtMs ?? 0);
    if (stillMs < LOSS_MS) return null;
    const waiting = awaited.filter((mail) => !isSettled(mail));
    const gone = waiting.filter(
      (mail) => mail.committedAtMs !== null && mail.requeuedAtMs === null,
    );
    // The mail whose call was cut off has the most to tell.
    const told = gone.find(({ calls }) => calls.length > 0) ?? gone[0];
    if (told && (gone.length === waiting.length || stillMs > STANDSTILL_MS))
      throw check.broken(lost(told));
    const stuck = waiting[0] ?? mailroom.mails.at(-1);
    if (stuck && stillMs > STANDSTILL_MS) throw check.broken(standstill(check, stuck));
    return null;
  });
}

export async function untilSettled(check: Check, mails = check.mailroom.mails): Promise<void> {
  await whileMailFlows(check, () => mails.every(isSettled), mails);
}

/** Waits until all mail is finished and committed, and resolves with what that shows. */
export async function untilWhole(check: Check): Promise<string> {
  const { timeline, mailroom, view } = check;
  await untilSettled(check);
  timeline.step('All mail is finished. Waiting for the commits');
  const deadlineMs = timeline.elapsedMs + COMMIT_MS;
  await check.until(() => {
    const mail = mailroom.mails.find((each) => !view.isCommitted(each));
    if (!mail || timeline.elapsedMs < deadlineMs) return !mail;
    const isLast = !mailroom.mails.some(
      (other) =>
        other.topic === mail.topic &&
        other.partition === mail.partition &&
        other.offset > mail.offset,
    );
    throw check.broken({
      rule: 'commits',
      finding: `${mail.id} is finished, and 15 s later its offset is not committed.`,
      cause: isLast
        ? 'A commit names the next offset to read, so it is the mail’s offset plus one. The last mail also needs a commit when no more mail follows it.'
        : 'The worker does not commit, or only when more mail comes. After a restart it would send this mail again.',
      mail,
      ending: 'No group has committed past it.',
    });
  });
  const { urgent, bulk } = mailroom.ledger.counts;
  return `${plural(urgent.sent + bulk.sent, 'mail')} were each sent once, and all are committed.`;
}
