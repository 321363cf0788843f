import type { RuleId } from '../../check/rules';
import type { Moment } from '../../check/report';
import type { DeadLetter } from './broker-view';
import { wasRefused, type CheckedMail } from './mailroom';
import type { Call } from './provider-desk';

// Each function here words one way of breaking a rule that holds in every exercise.

/** A broken rule, before its mail's story has been put together. */
export interface Breach {
  rule: RuleId;
  finding: string;
  cause: string;
  mail?: CheckedMail;
  /** Moments that the mail's own record does not hold. */
  moments?: Moment[];
  /** How things stand with the mail now. */
  ending?: string;
}

export function exited(
  name: string,
  how: string,
  lastCall: Call | undefined,
  bad?: CheckedMail,
): Breach {
  const finding = `${name} exited ${how}${lastCall ? '' : ', before it had sent anything'}.`;
  if (bad) {
    const cause = 'It probably threw on this record. Catch that, park the record, and go on.';
    return { rule: 'parks-bad-mail', finding, cause, mail: bad };
  }
  if (lastCall && lastCall.answer?.status !== 200) {
    const cause =
      'It probably threw on this call. A call may take 7 s, and any answer but 200 needs a plan.';
    return { rule: 'keeps-running', finding, cause, mail: lastCall.mail };
  }
  const cause =
    how === 'with code 0'
      ? 'It came to its end. A worker goes on polling, even when the lanes are empty.'
      : 'Its own output should say why. Check that its dependencies are installed.';
  return { rule: 'keeps-running', finding, cause };
}

export function flooded(name: string): Breach {
  return {
    rule: 'limits-output',
    finding: `${name} printed over 20 MB.`,
    cause: 'It probably logs in a loop that never waits, or has its client’s debug log on.',
  };
}

export function sentNonsense(what: string): Breach {
  return {
    rule: 'posts-the-mail',
    finding: `The provider got ${what}.`,
    cause:
      'POST the record’s value, with its id, kind and to unchanged, to PROVIDER_URL exactly as it is given.',
  };
}

export function calledEndlessly({ mail }: Call, count: string): Breach {
  return {
    rule: 'sends-once',
    finding: `The provider got over ${count} calls.`,
    cause: 'The worker probably sends in a loop that never moves on, or never waits.',
    mail,
  };
}

export function usedOtherGroup(groupId: string, prefix: string): Breach {
  return {
    rule: 'uses-the-prefix',
    finding: `The group ${JSON.stringify(groupId)} reads the lanes, but GROUP_PREFIX is "${prefix}".`,
    cause:
      'The group id is probably fixed in the code. Build it from the variable, such as GROUP_PREFIX + "-urgent".',
  };
}

function whyLost(mail: CheckedMail): string {
  if (mail.requeuedAtMs !== null)
    return 'It was written to Kafka for a retry, and nothing sent it from there. Does a consumer read RETRY_TOPIC?';
  if (wasRefused(mail)) return 'The worker gave up after a refusal and committed all the same.';
  if (mail.calls.length === 0 || mail.calls.some(({ copy }) => copy.wasKilled))
    return 'The commit ran ahead of the work. Commit an offset only when every mail before it is finished. An auto-commit timer, as in librdkafka, commits what was fetched, not what was sent.';
  return 'The worker committed without waiting for the provider’s answer.';
}

export function lost(mail: CheckedMail): Breach {
  return {
    rule: 'loses-nothing',
    finding: `${mail.id} was committed, but never sent.`,
    cause: whyLost(mail),
    mail,
    ending: 'The provider has never accepted it, and no group will read it again.',
  };
}

function whyTwice([first, second]: Call[], honoursKeys: boolean): string {
  if (first?.copy.wasToldToStop)
    return 'The worker left without committing what it had sent. On SIGTERM: stop fetching, let open calls finish, commit, then close the consumer.';
  if (first && second && first.copy.name !== second.copy.name)
    return 'The mail’s partition moved to the other copy before the mail was committed. Finish open calls and commit before a partition is revoked. Both copies must also use the same group ids.';
  if (first?.copy === second?.copy && (!honoursKeys || !first?.idempotencyKey))
    return 'One process sent it twice. Either two of its groups read this lane, or it gave up on a slow call, which may take 7 s.';
  if (!first?.idempotencyKey || !second?.idempotencyKey)
    return 'A crash between the send and the commit means a second send, and no order of the two avoids that. Send an Idempotency-Key, so that the provider knows the repeat.';
  return 'The key changed between the two calls. It must come from the mail itself, such as its id.';
}

/** Null if the provider's acceptance of a call was in order. */
export function badAcceptance({ mail, acceptance }: Call, honoursKeys: boolean): Breach | null {
  if (acceptance?.as === 'twice') {
    const accepted = mail.calls.filter((call) => call.acceptance);
    const cause = `${honoursKeys ? '' : 'This provider ignores Idempotency-Key. '}${whyTwice(accepted, honoursKeys)}`;
    return { rule: 'sends-once', finding: `${mail.id} was accepted twice.`, cause, mail };
  }
  if (mail.sentAtMs !== null) return null;
  return {
    rule: 'loses-nothing',
    finding: `${mail.id} carried another mail’s Idempotency-Key, so it was never sent.`,
    cause:
      'The key must be different for each mail. A recipient gets many mails, so use the mail’s id.',
    mail,
  };
}

/** Null if the record belongs in the dead-letter topic, and is whole. */
export function badDeadLetter({ mail, changed }: DeadLetter): Breach | null {
  if (mail && !mail.flaw) {
    const isHasty = mail.calls.some(({ answer }) => answer?.status === 503);
    return {
      rule: 'keeps-good-mail',
      finding: `${mail.id} was parked, though nothing is wrong with it.`,
      cause: isHasty
        ? 'A 503 means “later”, and an outage lasts 3 s. Wait between tries, so that they span longer than that.'
        : 'Park only what can never be sent. A 429 means “wait”, and a slow call may take 7 s.',
      mail,
    };
  }
  if (!changed) return null;
  return {
    rule: 'parks-bad-mail',
    finding: `${mail ? `The dead letter of ${mail.id}` : 'A dead letter'} does not have the record’s own ${changed}.`,
    cause:
      'Copy the key and the value as bytes, so that the record can be replayed. The reason for parking it can go in a header.',
    mail,
  };
}
