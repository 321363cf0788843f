import { plural } from '../../lab/format';
import {
  isLeftBehind,
  isRefused,
  isSettled,
  standstillMs,
  type Call,
  type History,
  type Mail,
} from '../history';
import { ownError } from '../own-words';
import { defineRule, LESSONS, type Breach, type Rule } from '../rule';
import { keepsSending } from './flow';

function whyLost({ processes, mails }: History, { calls }: Mail): string | undefined {
  const last = calls.at(-1);
  if (mails.every((mail) => mail.calls.length === 0))
    return 'It has made no call at all, so it fails on each record before the call, and commits all the same.';
  if (last && isRefused(last))
    return 'The worker gave up after a refusal, and committed all the same.';
  if (last ? processes[last.processIndex]?.wasKilled : processes.some(({ exit }) => exit))
    return 'The commit ran ahead of the work. Commit an offset only when every mail before it is finished. An auto-commit timer, as in librdkafka, commits what was fetched, not what was sent.';
  return (
    last &&
    'The call got no answer, and the worker committed all the same. No answer means “try again”.'
  );
}

function lost(history: History, mail: Mail): Breach {
  return {
    finding: `${mail.id} was committed, but never sent.${ownError(history)}`,
    cause: whyLost(history, mail),
    mail,
    ending: 'The provider has never accepted it, and no group will read it again.',
  };
}

// Mail that is committed and unsent is given some time, in case the worker still has it in hand.
export const losesNothing = defineRule({ inHandMs: 6_000 }, ({ inHandMs }) => ({
  text: 'No mail is lost.',
  lesson: LESSONS.crashes,
  clocksMs: { 'If you have committed a mail unsent, finish it or another within': inHandMs },
  judge(history) {
    const { stillMs } = keepsSending.limits;
    const waiting = history.mails.filter((mail) => !isSettled(mail));
    const mistaken = waiting.find(({ calls }) => calls.some(({ acceptance }) => acceptance));
    if (mistaken) {
      return {
        finding: `${mistaken.id} carried another mail’s Idempotency-Key, so it was never sent.`,
        cause:
          'The key must be different for each mail. A recipient gets many mails, so use the mail’s id.',
        mail: mistaken,
      };
    }
    const gone = waiting.filter(isLeftBehind);
    // The mail whose call was cut off has the most to tell.
    const mail = gone.find(({ calls }) => calls.length > 0) ?? gone[0];
    if (!mail) return undefined;
    // A start is excused from standstills, so a worker that never calls is timed from its commit.
    const waitedMs = history.mails.some(({ calls }) => calls.length > 0)
      ? standstillMs(history) + (gone.length === waiting.length ? stillMs - inHandMs : 0)
      : history.nowMs - (mail.committedAtMs ?? NaN);
    return waitedMs > stillMs ? lost(history, mail) : undefined;
  },
  shown({ processes }) {
    const killCount = processes.filter(({ wasKilled }) => wasKilled).length;
    return killCount > 0
      ? `No mail was lost across ${plural(killCount, 'kill')} in the middle of a call.`
      : '';
  },
}));

function whyTwice(
  { processes, members, honoursKeys }: History,
  mail: Mail,
  first: Call,
  second: Call,
): string | undefined {
  const [earlier, later] = [processes[first.processIndex], processes[second.processIndex]];
  if (earlier !== later && typeof earlier?.toldToStopAtMs === 'number')
    return 'The worker left without committing what it had sent. On SIGTERM: stop fetching, let open calls finish, commit, then close the consumer.';
  if (earlier?.name !== later?.name)
    return 'The mail’s partition moved to the other copy before the mail was committed. Finish open calls and commit before a partition is revoked. Both copies must also use the same group ids.';
  const readers = members.filter(({ topics }) => topics.includes(mail.kind));
  if (new Set(readers.map(({ groupId }) => groupId)).size > 1)
    return 'Two of its groups read this lane.';
  if (!honoursKeys)
    return first.hungUpAtMs === null
      ? undefined
      : 'The worker gave up on a slow call, which the provider had accepted.';
  if (first.idempotencyKey && second.idempotencyKey)
    return 'The key changed between the two calls. It must come from the mail itself, such as its id.';
  return earlier === later
    ? 'A call that fails may have been accepted all the same. Send an Idempotency-Key, so that the provider knows the repeat.'
    : 'A crash between the send and the commit means a second send, and no order of the two avoids that. Send an Idempotency-Key, so that the provider knows the repeat.';
}

export const sendsOnce: Rule = {
  text: 'No mail is accepted twice.',
  lesson: LESSONS.repeats,
  judge(history) {
    for (const mail of history.mails) {
      const first = mail.calls.find(({ acceptance }) => acceptance?.as === 'sent');
      const second = mail.calls.find(({ acceptance }) => acceptance?.as === 'twice');
      if (!first || !second) continue;
      const ofKeys = history.honoursKeys ? '' : ' This provider ignores Idempotency-Key.';
      const cause = whyTwice(history, mail, first, second);
      return { finding: `${mail.id} was accepted twice.${ofKeys}`, cause, mail };
    }
    return undefined;
  },
};

export const commitsSafely: Rule = {
  text: 'No commit passes a mail that is held only in memory.',
  lesson: LESSONS.crashes,
  judge({ mails }) {
    const mail = mails.find(isLeftBehind);
    return (
      mail && {
        finding: `${mail.id} was committed while it was neither sent, parked nor in RETRY_TOPIC.`,
        cause:
          'If the worker has dropped it, it is lost; if a timer or a producer’s buffer holds it, a crash would lose it. Commit only once the broker has said that the write worked, or once the mail is sent.',
        mail,
      }
    );
  },
};
