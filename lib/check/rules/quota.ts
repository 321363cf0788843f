import { greatest, max, median, sum } from 'd3-array';
import { plural } from '../../lab/format';
import { isCanary, isRefused, wasAnswered, withRole, type Call, type History } from '../history';
import { defineRule, LESSONS, seconds } from '../rule';
import { overtakings } from './lanes';

const callsIn = ({ mails }: History): Call[] =>
  mails.flatMap((mail) => (isCanary(mail) ? [] : mail.calls));

// The hopeless count is over a tenth of all the calls that the quota allows, so there is no need to go on.
export const staysInQuota = defineRule({ percent: 10, inSeconds: 5, hopeless: 100 }, (limits) => ({
  text: `At most ${limits.percent}% of the calls get 429, and 429s come in at most ${limits.inSeconds} different seconds.`,
  lesson: LESSONS.quota,
  judge(history) {
    const calls = callsIn(history);
    const refused = calls.filter(isRefused);
    // A worker that only reacts is refused a little in every second.
    const secondCount = new Set(refused.map(({ atMs }) => Math.floor(atMs / 1_000))).size;
    const allowed = history.isOver ? (calls.length * limits.percent) / 100 : limits.hopeless;
    if (refused.length <= allowed && secondCount <= limits.inSeconds) return undefined;
    const mails = history.mails.filter((mail) => wasAnswered(mail, 429));
    return {
      finding: `${refused.length} of ${calls.length} calls got 429, over ${plural(secondCount, 'second')}.`,
      cause:
        'Space the calls out before the provider has to refuse them. The quota is for all copies and both lanes together, so each copy has QUOTA_PER_SECOND / WORKER_COPIES to split.',
      mail: mails.find(({ kind }) => kind === 'urgent') ?? mails[0],
    };
  },
  shown: (history) =>
    `${callsIn(history).filter(isRefused).length} of ${callsIn(history).length} calls got 429.`,
}));

export const sparesUrgent = defineRule({ mails: 2 }, ({ mails }) => ({
  text: `At most ${mails} urgent mails get 429.`,
  lesson: LESSONS.quota,
  judge(history) {
    const urgent = withRole(history, 'late');
    const refused = urgent.filter((mail) => wasAnswered(mail, 429));
    if (!history.isOver || refused.length <= mails) return undefined;
    return {
      finding: `${refused.length} of ${urgent.length} urgent mails got 429.`,
      cause:
        'Bulk uses up the whole quota. Keep a part of it for urgent mail, and pace bulk to the rest.',
      mail: refused[0],
    };
  },
}));

const medianAhead = (history: History): number =>
  median(overtakings(history, 'urgent'), ({ count }) => count) ?? 0;

export const urgentFirst = defineRule({ ahead: 5 }, ({ ahead }) => ({
  text: `A median of at most ${ahead} bulk mails go ahead of an urgent one.`,
  lesson: LESSONS.quota,
  judge(history) {
    if (!history.isOver || medianAhead(history) <= ahead) return undefined;
    const { mail, count } = greatest(overtakings(history, 'urgent'), (each) => each.count) ?? {};
    return {
      finding: `A median of ${medianAhead(history)} bulk mails went ahead of each urgent one.`,
      cause:
        'Urgent mail queues for the same limiter as bulk, or its own share is under two a second. Give it a larger share of its own, or let it go first.',
      mail,
      moments: [
        { atMs: mail?.sentAtMs ?? 0, text: `${count} bulk mails were sent while it waited.` },
      ],
    };
  },
  shown: (history) => `A median of ${medianAhead(history)} bulk mails went ahead of an urgent one.`,
}));

export const usesTheQuota = defineRule({ percent: 50, overMs: 5_000 }, ({ percent, overMs }) => {
  function bestPerSecond(history: History): number {
    const timesMs = withRole(history, 'backlog').flatMap(({ sentAtMs }) => sentAtMs ?? []);
    const countFrom = (fromMs: number): number =>
      sum(timesMs, (atMs) => Number(atMs >= fromMs && atMs < fromMs + overMs));
    return (max(timesMs, countFrom) ?? 0) / (overMs / 1_000);
  }
  const reached = (history: History): string =>
    `Bulk reached ${bestPerSecond(history)} a second at best, of a quota of ${history.settings.quotaPerSecond}.`;

  return {
    text: `Bulk mail reaches ${percent}% of the quota in its best ${seconds(overMs)}.`,
    lesson: LESSONS.quota,
    judge(history) {
      const { quotaPerSecond, copyCount } = history.settings;
      const bulk = withRole(history, 'backlog');
      // A copy that was assigned all of bulk's partitions cannot know that the other's share lies idle.
      const senders = new Set(bulk.flatMap(({ calls }) => calls.map((call) => call.processIndex)));
      const availablePerSecond = (quotaPerSecond * Math.max(1, senders.size)) / copyCount;
      if (!history.isOver || bestPerSecond(history) >= (availablePerSecond * percent) / 100)
        return undefined;
      return {
        finding: reached(history),
        cause:
          'The pace is too careful, and a campaign would take far longer than it needs to. Give bulk most of each copy’s share.',
        mail: bulk.find(({ sentAtMs }) => sentAtMs === null),
        ending: 'It still waits, with quota to spare.',
      };
    },
    shown: reached,
  };
});
