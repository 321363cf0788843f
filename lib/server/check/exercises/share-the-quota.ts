import { greatest, max, median, sum } from 'd3-array';
import { plural } from '../../../lab/format';
import type { Check } from '../check';
import type { Breach } from '../contract-rules';
import { joinSecondCopy, startAlone } from '../lifecycle';
import { spread, type CheckedMail } from '../mailroom';
import type { Call, Policy } from '../provider-desk';
import { withTrickle } from '../trickle';
import { untilSettled } from '../waits';
import { sentAhead } from './overtaking';
import { FIRST_COPY, SECOND_COPY, type Script } from './script';

const QUOTA_PER_SECOND = 20;
/** A little looser than the quota, so that a late timer in an exact worker costs it nothing. */
const WINDOW = { ms: 900, calls: 22 };
const BACKLOG_SIZE = 600;
const URGENT_COUNT = 30;
const URGENT_GAP_MS = 500;
const BEST_MS = 5_000;
const LIMITS = { refusedShare: 0.1, refusedSeconds: 5, refusedUrgent: 2, medianAhead: 5 };
/** This is over a tenth of all the calls that the quota allows, so there is no need to go on. */
const HOPELESS_REFUSALS = 100;

const isRefused = ({ answer }: Call): boolean => answer?.status === 429;

function withinQuota(): Policy {
  let takenAtMs: number[] = [];
  return ({ atMs }) => {
    takenAtMs = takenAtMs.filter((earlierMs) => atMs - earlierMs < WINDOW.ms);
    if (takenAtMs.length >= WINDOW.calls) return 429;
    takenAtMs.push(atMs);
    return 200;
  };
}

function overQuota(calls: Call[]): Breach | null {
  const refused = calls.filter(isRefused);
  // A worker that only reacts is refused a little in every second.
  const seconds = new Set(refused.map(({ atMs }) => Math.floor(atMs / 1_000))).size;
  if (refused.length <= calls.length * LIMITS.refusedShare && seconds <= LIMITS.refusedSeconds)
    return null;
  return {
    rule: 'stays-in-quota',
    finding: `${refused.length} of ${calls.length} calls got 429, over ${plural(seconds, 'second')}.`,
    cause:
      'Space the calls out before the provider has to refuse them. The quota is for all copies and both lanes together, so each copy has QUOTA_PER_SECOND / WORKER_COPIES to split.',
    mail: (refused.find(({ mail }) => mail.kind === 'urgent') ?? refused[0])?.mail,
  };
}

function urgentRefused(urgent: CheckedMail[]): Breach | null {
  const refused = urgent.filter(({ calls }) => calls.some(isRefused));
  if (refused.length <= LIMITS.refusedUrgent) return null;
  return {
    rule: 'spares-urgent',
    finding: `${refused.length} of ${urgent.length} urgent mails got 429.`,
    cause:
      'Bulk uses up the whole quota. Keep a part of it for urgent mail, and pace bulk to the rest.',
    mail: refused[0],
  };
}

function urgentDelayed(
  urgent: CheckedMail[],
  bulk: CheckedMail[],
  medianAhead: number,
): Breach | null {
  const mail = greatest(urgent, (each) => sentAhead(each, bulk));
  if (!mail || medianAhead <= LIMITS.medianAhead) return null;
  return {
    rule: 'urgent-first',
    finding: `A median of ${medianAhead} bulk mails went ahead of each urgent one.`,
    cause:
      'Urgent mail queues for the same limiter as bulk, or its own share is under two a second. Give it a larger share of its own, or let it go first.',
    mail,
    moments: [
      {
        atMs: mail.sentAtMs ?? 0,
        text: `${sentAhead(mail, bulk)} bulk mails were sent while it waited.`,
      },
    ],
  };
}

function bulkTooSlow(bulk: CheckedMail[], bestPerSecond: number): Breach | null {
  const copies = new Set(bulk.flatMap(({ calls }) => calls.map(({ copy }) => copy)));
  // A copy that was assigned all of bulk's partitions cannot know that the other's share lies idle.
  const availablePerSecond = copies.size > 1 ? QUOTA_PER_SECOND : QUOTA_PER_SECOND / 2;
  if (bestPerSecond >= availablePerSecond / 2) return null;
  return {
    rule: 'uses-the-quota',
    finding: `Bulk reached ${bestPerSecond} a second at best, of a quota of ${QUOTA_PER_SECOND}.`,
    cause:
      'The pace is too careful, and a campaign would take far longer than it needs to. Give bulk most of each copy’s share.',
    mail: bulk.find(({ sentAtMs }) => sentAtMs === null),
    ending: 'It still waits, with quota to spare.',
  };
}

function bestRateOf(mails: CheckedMail[]): number {
  const timesMs = mails.flatMap(({ sentAtMs }) => sentAtMs ?? []);
  const countFrom = (fromMs: number): number =>
    sum(timesMs, (atMs) => Number(atMs >= fromMs && atMs < fromMs + BEST_MS));
  return (max(timesMs, countFrom) ?? 0) / (BEST_MS / 1_000);
}

async function measure(check: Check): Promise<string[]> {
  const { timeline, mailroom, desk } = check;
  const callsBefore = desk.calls.length;
  const calls = (): Call[] => desk.calls.slice(callsBefore);
  desk.policy = withinQuota();
  check.watch(() =>
    calls().filter(isRefused).length > HOPELESS_REFUSALS ? overQuota(calls()) : null,
  );

  timeline.step(`Queueing ${BACKLOG_SIZE} bulk mails. The quota is ${QUOTA_PER_SECOND} a second`);
  const bulk = await mailroom.write(spread('bulk', BACKLOG_SIZE));
  await check.pause(1_000);
  timeline.step(`Adding ${URGENT_COUNT} urgent mails, two a second`);
  const urgent: CheckedMail[] = [];
  for (const plan of spread('urgent', URGENT_COUNT)) {
    await check.pause(URGENT_GAP_MS);
    urgent.push(...(await mailroom.write([plan])));
  }
  check.fail(overQuota(calls()));
  await untilSettled(check, urgent);

  const medianAhead = median(urgent, (mail) => sentAhead(mail, bulk)) ?? 0;
  const bestPerSecond = bestRateOf(bulk);
  const breach =
    urgentRefused(urgent) ??
    urgentDelayed(urgent, bulk, medianAhead) ??
    bulkTooSlow(bulk, bestPerSecond);
  if (breach) throw check.broken(breach);
  return [
    `${calls().filter(isRefused).length} of ${calls().length} calls got 429.`,
    `A median of ${medianAhead} bulk mails went ahead of an urgent one.`,
    `Bulk reached ${bestPerSecond} a second, of a quota of ${QUOTA_PER_SECOND}.`,
  ];
}

export const shareTheQuota: Script = {
  // A rebalance can repeat mail, which is the subject of the last exercise and not of this one.
  conditions: { quotaPerSecond: QUOTA_PER_SECOND, copyCount: 2, allowsRepeats: true },
  async run(check) {
    await startAlone(check, FIRST_COPY);
    await withTrickle(check, { gapMs: 300, isCanary: true }, () =>
      joinSecondCopy(check, SECOND_COPY),
    );
    await untilSettled(check);
    return measure(check);
  },
};
