import { plural } from '../../lab/format';
import {
  isLeftBehind,
  isRead,
  isRefused,
  isSettled,
  wasAnswered,
  withRole,
  type History,
  type Mail,
} from '../history';
import { ownError, quoted } from '../own-words';
import { defineRule, LESSONS, seconds, SEEING_MS, type Breach, type Rule } from '../rule';
import { unwantedExit } from './process';

function whyParked(history: History, { id, calls, parkedAtMs }: Mail): Breach {
  const [first, last] = [calls[0], calls.at(-1)];
  if (!first || !last) {
    const { headers } = history.deadLetters.find(({ mailId }) => mailId === id) ?? {};
    const ofHeaders = headers ? ` The dead letter’s headers: ${quoted(headers)}` : '';
    return {
      finding: `${id} was parked without a call, though nothing is wrong with it.${ownError(history) || ofHeaders}`,
      cause:
        'The worker fails on the record before it calls the provider, and takes that for a fault of the mail’s.',
    };
  }
  const triedMs = 100 * Math.round(((parkedAtMs ?? NaN) - first.atMs) / 100);
  const finding = `${id} was parked after ${plural(calls.length, 'try', 'tries')} in ${seconds(triedMs)}, though nothing is wrong with it.`;
  const { giveUpAfterMs } = history.settings;
  if (history.outages.some(({ fromMs, toMs }) => last.atMs >= fromMs && last.atMs < toMs)) {
    const cause =
      'Most calls were failing, so the mail was not at fault. Count a mail’s time towards GIVE_UP_AFTER_MS only while other mail gets through.';
    return { finding, cause, lesson: LESSONS.outage };
  }
  if (triedMs >= giveUpAfterMs) return { finding };
  const { status } = last.answer ?? {};
  const meaning = isRefused(last)
    ? `A ${status} means “later”.`
    : 'A call without a whole answer may be tried again.';
  return {
    finding,
    cause: `${meaning} Keep trying a mail for GIVE_UP_AFTER_MS, which is ${giveUpAfterMs} here.`,
  };
}

export const keepsGoodMail: Rule = {
  text: 'No mail that could be sent is parked.',
  lesson: LESSONS.failures,
  judge(history) {
    const mail = history.mails.find(
      (each) => each.parkedAtMs !== null && !each.flaw && !wasAnswered(each, 400),
    );
    return mail && { ...whyParked(history, mail), mail };
  },
};

function whyNotParked(history: History, { calls, requeuedAtMs, kind }: Mail): string | undefined {
  if (requeuedAtMs !== null && !isRead(history, 'retry'))
    return 'It was written to Kafka for a retry, and no consumer reads RETRY_TOPIC.';
  if (calls.length > 1)
    return 'The retries need an end. Note the time of the first failure, in a header if the mail goes through RETRY_TOPIC, and park it after GIVE_UP_AFTER_MS.';
  return ownError(history) || !isRead(history, kind)
    ? 'The consumer has probably thrown on it. Catch the error, and write the record to DEAD_LETTER_TOPIC.'
    : undefined;
}

function unfaithfulDeadLetter({ deadLetters, mails }: History): Breach | undefined {
  const { mailId, changedPart } = deadLetters.find((letter) => letter.changedPart) ?? {};
  if (!changedPart) return undefined;
  return {
    finding: `${mailId ? `The dead letter of ${mailId}` : 'A dead letter'} does not have the record’s own ${changedPart}.`,
    cause:
      'Copy the key and the value as bytes, so that the record can be replayed. The reason for parking it can go in a header.',
    mail: mails.find(({ id }) => id === mailId),
  };
}

const isOverdue = ({ nowMs }: History, mail: Mail): boolean =>
  nowMs - (mail.calls[0]?.atMs ?? mail.storedAtMs) > parksBadMail.limits.parkMs + SEEING_MS;

export const parksBadMail: Rule & { limits: { parkMs: number } } = defineRule(
  { parkMs: 25_000 },
  ({ parkMs }) => ({
    text: `A record that can never be sent is in DEAD_LETTER_TOPIC within ${seconds(parkMs)}, with its key and value.`,
    lesson: LESSONS.failures,
    clocksMs: { 'Park a hopeless mail within': parkMs },
    judge(history) {
      const unparked = history.mails.filter((mail) => mail.flaw && !isSettled(mail));
      const unreadable = unparked.find(({ flaw }) => flaw === 'not-json' || flaw === 'tombstone');
      const exit = unreadable && unwantedExit(history);
      if (exit) {
        const cause = 'It probably threw on this record. Catch that, park the record, and go on.';
        return { finding: exit.finding, cause, mail: unreadable };
      }
      const skipped = unparked.find((mail) => mail.flaw !== 'unreachable' && isLeftBehind(mail));
      if (skipped) {
        return {
          finding: `${skipped.id} was committed without being parked.`,
          cause:
            'Nobody would ever know of it. Write the record to DEAD_LETTER_TOPIC, and wait for the broker’s answer, before the commit.',
          mail: skipped,
        };
      }
      const mail = unparked.find((each) => isOverdue(history, each));
      if (!mail) return unfaithfulDeadLetter(history);
      return {
        finding: `${mail.id} can never be sent, and after ${seconds(parkMs)} it is not parked.${ownError(history)}`,
        cause: whyNotParked(history, mail),
        mail,
        ending: 'It is not in the dead-letter topic.',
      };
    },
    shown: ({ mails }) =>
      `${plural(mails.filter(({ flaw }) => flaw).length, 'bad record')} were parked, and no good one.`,
  }),
);

export const takesNoForAnAnswer: Rule = {
  text: 'A mail that got 400 is not tried again.',
  lesson: LESSONS.failures,
  judge({ mails }) {
    const mail = mails.find(({ flaw, calls }) => flaw === 'rejected' && calls.length > 1);
    return (
      mail && {
        finding: `${mail.id} was tried ${plural(mail.calls.length, 'time')}.`,
        cause:
          'A 400 for one mail means that it never will be sent. Park it at once, and keep retries for 503.',
        mail,
      }
    );
  },
};

export const backsOff = defineRule({ tries: 50 }, ({ tries }) => ({
  text: `A mail that keeps failing has at most ${tries} tries.`,
  lesson: LESSONS.failures,
  judge({ mails }) {
    const mail = mails.find(({ calls }) => calls.length > tries);
    return (
      mail && {
        finding: `${mail.id} was tried ${plural(mail.calls.length, 'time')}.`,
        cause:
          'The tries come too fast, which makes a provider’s bad day worse. Wait between them, twice as long each time.',
        mail,
      }
    );
  },
}));

export const doesNotBlock = defineRule({ quickTries: 3 }, ({ quickTries }) => ({
  text: `Mail behind a failing mail is sent before that mail’s last try, unless it has ${quickTries} tries or fewer.`,
  lesson: LESSONS.failures,
  judge(history) {
    const failing = history.mails.find(({ flaw }) => flaw === 'unreachable');
    if (!failing || !(isSettled(failing) || isOverdue(history, failing))) return undefined;
    const [firstTry, lastTry] = [failing.calls[0], failing.calls.at(-1)];
    if (!firstTry || !lastTry || failing.calls.length <= quickTries) return undefined;
    const mail = withRole(history, 'late').find(
      ({ sentAtMs }) => (sentAtMs ?? Infinity) > lastTry.atMs,
    );
    return (
      mail && {
        finding: `${mail.id} waited behind ${failing.id} for all of its ${failing.calls.length} tries.`,
        cause:
          'A retry in place holds up the whole partition. Move the mail to RETRY_TOPIC, which has a consumer of its own, and go on to the next.',
        mail,
        moments: [
          {
            atMs: firstTry.atMs,
            text: `${failing.id}, just ahead in the partition, gets its first 503.`,
          },
          {
            atMs: lastTry.atMs,
            text: `${failing.id} is tried for the last time so far. ${mail.id} has not been.`,
          },
        ],
      }
    );
  },
  shown({ mails }) {
    const tries = mails.find(({ flaw }) => flaw === 'unreachable')?.calls.length ?? NaN;
    return `The failing mail was parked after ${plural(tries, 'try', 'tries')}.`;
  },
}));
