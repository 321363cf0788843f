import { plural } from '../../lab/format';
import {
  callsBy,
  isRead,
  isSettled,
  standstillMs,
  withRole,
  type History,
  type Mail,
} from '../history';
import { ownError } from '../own-words';
import { defineRule, LESSONS, seconds, SEEING_MS, type Breach } from '../rule';

const UNSEEN = 'The provider has never seen it.';

const isSamePartition = (a: Mail, b: Mail): boolean =>
  a.kind === b.kind && a.partition === b.partition;

const unreadCanaries = (history: History): Mail[] =>
  withRole(history, 'first-canary').filter((mail) => !isSettled(mail));

// A worker that sends several mails at once can let a later canary overtake the first for a moment.
export const startsAtEarliest = defineRule({ overtakingMs: 3_000 }, ({ overtakingMs }) => ({
  text: 'A new group starts at the earliest offset.',
  lesson: LESSONS.offsets,
  clocksMs: {
    'At a start, if a later mail overtakes its partition’s first, send the first within':
      overtakingMs,
  },
  judge(history) {
    for (const mail of unreadCanaries(history)) {
      const later = withRole(history, 'canary').find(
        (each) => isSamePartition(each, mail) && each.offset > mail.offset && isSettled(each),
      );
      if (!later?.sentAtMs || history.nowMs - later.sentAtMs <= overtakingMs) continue;
      const text = `${later.id}, at offset ${later.offset} of the same partition, is sent.`;
      return {
        finding: `${mail.id} was written before the worker joined, and was skipped.`,
        cause:
          'A group with no commit starts at the latest offset by default. Set auto.offset.reset to earliest, or fromBeginning: true in KafkaJS.',
        mail,
        moments: [{ atMs: later.sentAtMs, text }],
        ending: UNSEEN,
      };
    }
    return undefined;
  },
}));

function whyUnread(history: History, { kind }: Mail): Pick<Breach, 'cause' | 'lesson'> {
  const { members, mails } = history;
  const isShared = members.some((one) =>
    members.some(
      (other) => one.groupId === other.groupId && one.topics.join() !== other.topics.join(),
    ),
  );
  if (isShared) {
    const cause =
      'Two consumers of different topics have the same group id. The group’s leader deals out only its own topics, so some partitions get no reader. Give each lane a group id of its own.';
    return { cause, lesson: LESSONS.oneGroupId };
  }
  if (members.length === 0) return {};
  if (!isRead(history, kind)) {
    return {
      cause: `No consumer has subscribed to ${kind.toUpperCase()}_TOPIC. If each lane has a loop, the loops must run at the same time.`,
    };
  }
  return mails.some((mail) => mail.kind === kind && isSettled(mail))
    ? { cause: 'It reads only some of the lane’s partitions. Let the group assign them.' }
    : {};
}

function silentSecondCopy(history: History, finding: string): Breach {
  const startedAtMs = history.processes.at(-1)?.startedAtMs ?? 0;
  if (!history.members.some(({ seenAtMs }) => seenAtMs > startedAtMs))
    return { finding: `${finding} It is in no group.${ownError(history)}` };
  return {
    finding: `${finding} It has asked to join.`,
    cause:
      'The first copy has not handed any partition over, so something holds its rebalance up. In franz-go, BlockRebalanceOnPoll does that until AllowRebalance is called, which belongs after each commit.',
    lesson: LESSONS.rebalances,
  };
}

function whyStuck(history: History, { kind, requeuedAtMs }: Mail): string | undefined {
  if (requeuedAtMs !== null && !isRead(history, 'retry'))
    return 'It was written to Kafka for a retry, and no consumer reads RETRY_TOPIC.';
  if (requeuedAtMs === null && !isRead(history, kind))
    return `The consumer of ${kind.toUpperCase()}_TOPIC has left its group, while the process runs on. Handle the error, or let it end the process, which can then be started again.`;
  return undefined;
}

// A JVM under Maven has taken 23 s to start, and the longest healthy gap on an overloaded machine was 3.5 s.
export const keepsSending = defineRule(
  { startMs: 60_000, stillMs: 15_000 },
  ({ startMs, stillMs }) => {
    function badStart(history: History): Breach | undefined {
      const { nowMs, processes, members } = history;
      const { name, startedAtMs = nowMs } = processes.at(-1) ?? {};
      const lastCall = callsBy(history, processes.length - 1).at(-1);
      const [mail] = unreadCanaries(history);
      if (lastCall ? nowMs - lastCall.atMs <= stillMs : nowMs - startedAtMs <= startMs)
        return undefined;
      const silent = `${name} has run for ${seconds(startMs)}`;
      if (!mail)
        return lastCall
          ? undefined
          : silentSecondCopy(history, `${silent} beside the first copy, and has made no call.`);
      const state =
        members.length > 0
          ? 'joined a group, but made no call'
          : 'neither joined a group nor made a call';
      const finding = lastCall
        ? `${name} sends mail, but none from ${mail.kind} partition ${mail.partition}.`
        : `${silent} and has ${state}.`;
      return {
        finding: finding + ownError(history),
        ...whyUnread(history, mail),
        mail,
        ending: UNSEEN,
      };
    }

    return {
      text: `Mail flows within ${seconds(startMs)} of a start, and never stands still for ${seconds(stillMs)} while the provider works.`,
      lesson: LESSONS.contract,
      clocksMs: {
        'Send the first mail after a start within': startMs,
        'While mail waits and the provider works, finish one at least every': stillMs,
      },
      judge(history) {
        const mail = history.mails.find((each) => !isSettled(each));
        if (!mail || standstillMs(history) <= stillMs) return badStart(history);
        return {
          finding: `No mail has been finished for ${seconds(stillMs)}, and ${mail.id} still waits.${ownError(history)}`,
          cause: whyStuck(history, mail),
          mail,
          ending: mail.calls.length > 0 ? 'It is still not sent.' : UNSEEN,
        };
      },
    };
  },
);

export const commits = defineRule({ commitMs: 15_000 }, ({ commitMs }) => ({
  text: `Commits reach the end of each lane within ${seconds(commitMs)} of its last mail.`,
  lesson: LESSONS.offsets,
  clocksMs: { 'Commit a finished mail within': commitMs },
  judge({ mails, nowMs, commitsDueSinceMs }) {
    const mail = mails.find(({ isPassedByAnyGroup }) => !isPassedByAnyGroup);
    if (!mail || nowMs - (commitsDueSinceMs ?? nowMs) < commitMs + SEEING_MS) return undefined;
    const neighbours = mails.filter((other) => isSamePartition(other, mail));
    return {
      finding: `${mail.id} is finished, and ${seconds(commitMs)} later its offset is not committed.`,
      cause:
        neighbours.at(-1) === mail
          ? 'Only the partition’s last mail is left. A commit names the next offset to read, so it is the mail’s offset plus one, and it is due even when no more mail follows.'
          : 'The worker does not commit, or only when more mail comes. After a restart it would send this mail again.',
      mail,
      ending: 'No group has committed past it.',
    };
  },
  shown: ({ mails }) =>
    `${plural(mails.filter(({ sentAtMs }) => sentAtMs !== null).length, 'mail')} were each sent once, and all are committed.`,
}));
