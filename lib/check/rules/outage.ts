import { greatest, max } from 'd3-array';
import { plural } from '../../lab/format';
import { isSettled, wasAnswered, type History, type Mail } from '../history';
import { ownError } from '../own-words';
import { defineRule, LESSONS, seconds } from '../rule';

type Outage = History['outages'][number];

/** A worker has this long to notice an outage. */
const NOTICE_MS = 2_000;

// A breaker that closes on one lucky call lets a burst through, so the limit is on the average.
export const easesOff = defineRule(
  { perSecond: 40, noticeMs: NOTICE_MS },
  ({ perSecond, noticeMs }) => {
    const lateCalls = ({ calls }: Mail, { fromMs, toMs }: Outage): number =>
      calls.filter(({ atMs }) => atMs > fromMs + noticeMs && atMs < toMs).length;
    const perSecondIn = ({ mails }: History, outage: Outage, untilMs = outage.toMs): number =>
      (1_000 * mails.reduce((count, mail) => count + lateCalls(mail, outage), 0)) /
      (untilMs - outage.fromMs - noticeMs);

    return {
      text: `After the first ${seconds(noticeMs)} of an outage, the provider gets at most ${perSecond} calls a second on average.`,
      lesson: LESSONS.outage,
      judge(history) {
        const outage = history.outages.find((each) => perSecondIn(history, each) > perSecond);
        if (!outage) return undefined;
        const soFar = Math.round(
          perSecondIn(history, outage, Math.min(history.nowMs, outage.toMs)),
        );
        return {
          finding: `The provider was failing, and went on getting ${plural(soFar, 'call')} a second.`,
          cause:
            'Each mail is tried by itself, whatever became of the others. When most calls fail, stop them all, and let one through now and then.',
          mail: greatest(history.mails, (mail) => lateCalls(mail, outage)),
        };
      },
      shown: (history) =>
        `In an outage the provider got at most ${plural(Math.ceil(max(history.outages, (outage) => perSecondIn(history, outage)) ?? 0), 'call')} a second.`,
    };
  },
);

// The limits leave room for the calls that are open when an outage begins.
export const keepsTheBacklog = defineRule(
  { retried: 200, parked: 100, parkedLate: 20 },
  ({ retried, parked, parkedLate }) => {
    const countOf = ({ mails }: History, time: 'requeuedAtMs' | 'parkedAtMs'): string =>
      plural(mails.filter((mail) => mail[time] !== null).length, 'mail');

    return {
      text: `In one outage, at most ${retried} mails go to RETRY_TOPIC, and at most ${parked} that got 400 are parked, ${parkedLate} of them after the first ${seconds(NOTICE_MS)}.`,
      lesson: LESSONS.outage,
      judge({ mails, outages }) {
        const { fromMs = Infinity } = outages.at(-1) ?? {};
        const inRetries = mails.filter(({ requeuedAtMs }) => (requeuedAtMs ?? -1) >= fromMs);
        const inDeadLetters = mails.filter(
          (mail) => (mail.parkedAtMs ?? -1) >= fromMs && wasAnswered(mail, 400),
        );
        // A slow worker parks few in a short outage, and would go on to empty its lane in a long one.
        const late = inDeadLetters.filter(
          ({ calls }) => (calls[0]?.atMs ?? 0) > fromMs + NOTICE_MS,
        );
        if (inDeadLetters.length > parked || late.length > parkedLate) {
          return {
            finding: `${inDeadLetters.length} good mails were parked while the provider refused everyone.`,
            cause:
              'A 400 is about one mail only while other mail gets through. When every call gets one, the account is at fault: count them as failures, and wait.',
            mail: inDeadLetters.at(-1),
          };
        }
        if (inRetries.length <= retried) return undefined;
        return {
          finding: `${inRetries.length} mails left their lane for RETRY_TOPIC while the provider was failing.`,
          cause:
            'A retry topic lets good mail past a bad one, and in an outage there is none to let past. Wait in place, and the backlog stays in its lane.',
          mail: inRetries.at(-1),
        };
      },
      shown: (history) =>
        `Over all the outages, ${countOf(history, 'requeuedAtMs')} went to the retry topic, and ${countOf(history, 'parkedAtMs')} to the dead-letter topic.`,
    };
  },
);

export const resumes = defineRule(
  { mails: 50, withinMs: 15_000 },
  ({ mails: count, withinMs }) => ({
    text: `Within ${seconds(withinMs)} of the provider’s return, ${count} mails are sent.`,
    lesson: LESSONS.outage,
    clocksMs: { [`After an outage, send ${count} mails within`]: withinMs },
    judge(history) {
      const { toMs = Infinity } = history.outages.at(-1) ?? {};
      const sentCount = history.mails.filter(({ sentAtMs }) => (sentAtMs ?? 0) >= toMs).length;
      const mail = history.mails.find((each) => !isSettled(each) && each.storedAtMs < toMs);
      if (!mail || sentCount >= count || history.nowMs - toMs < withinMs) return undefined;
      return {
        finding: `${seconds(withinMs)} after the provider came back, the worker has sent ${plural(sentCount, 'mail')}.${ownError(history)}`,
        cause:
          sentCount > 0
            ? 'Its calls succeed, and it still holds the rest back. Return to full speed once they do.'
            : 'It has not tried a call since. While it waits, it must let one through at least every few seconds.',
        mail,
        ending: 'It still waits.',
      };
    },
  }),
);
