import { isSettled, wasAnswered, withRole } from '../history';
import { defineRule, LESSONS, seconds, SEEING_MS } from '../rule';

// A client that starts a batch again after another mail's error repeats this one too, a few times.
export const takesYesForAnAnswer = defineRule({ tries: 5 }, ({ tries }) => ({
  text: `A mail that got 202 is neither retried through Kafka nor parked, and is posted at most ${tries} times.`,
  lesson: LESSONS.failures,
  judge({ mails }) {
    const mail = mails.find(
      (each) =>
        wasAnswered(each, 202) &&
        (each.calls.length > tries || (each.requeuedAtMs ?? each.parkedAtMs) !== null),
    );
    return (
      mail && {
        finding: `${mail.id} got 202, and the worker took that for a failure.`,
        cause: 'Every 2xx means that the mail is accepted, and some providers never answer 200.',
        mail,
      }
    );
  },
}));

export const timesOut = defineRule({ waitMs: 30_000 }, ({ waitMs }) => ({
  text: `A call that is never answered is given up within ${seconds(waitMs)}.`,
  lesson: LESSONS.failures,
  clocksMs: { 'Give up a call that is never answered within': waitMs },
  judge(history) {
    const [mail] = withRole(history, 'unanswered');
    const [call, nextCall] = mail?.calls ?? [];
    if (!mail || !call || nextCall || isSettled(mail) || call.hungUpAtMs !== null) return undefined;
    if (history.nowMs - call.atMs <= waitMs + SEEING_MS) return undefined;
    return {
      finding: `The call for ${mail.id} is still open after ${seconds(waitMs)}.`,
      cause:
        'The call has no time limit, or a very long one. Many HTTP clients wait for ever unless they are given one.',
      mail,
      ending: 'The worker still waits for the answer.',
    };
  },
  shown(history) {
    const [call, nextCall] = withRole(history, 'unanswered')[0]?.calls ?? [];
    const waitedMs = (call?.hungUpAtMs ?? nextCall?.atMs ?? NaN) - (call?.atMs ?? NaN);
    return `A call that got no answer was given up after ${seconds(100 * Math.round(waitedMs / 100))}.`;
  },
}));
