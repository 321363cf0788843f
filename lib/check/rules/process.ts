import { greatest, sum } from 'd3-array';
import { formatCount } from '../../lab/format';
import { callsBy, isSettled, type History, type WorkerProcess } from '../history';
import { lastWords } from '../own-words';
import { defineRule, LESSONS, seconds, SEEING_MS, type Breach, type Rule } from '../rule';

/** Undefined while every process runs that should. */
export function unwantedExit(history: History): Breach | undefined {
  const index = history.processes.findIndex(
    (each) => each.exit && !each.wasKilled && !each.mayExit && each.toldToStopAtMs === null,
  );
  const { name, exit, lastOutput = '' } = history.processes[index] ?? {};
  if (!exit) return undefined;
  if (exit.wentIntoBackground) {
    return {
      finding: `${name} went into the background: its command ended, and left a process behind.`,
      cause:
        'The checker must be able to stop and kill the worker. Start it in the foreground, without a daemon option, setsid or a process manager.',
    };
  }
  const lastCall = callsBy(history, index).at(-1);
  const finding = `${name} exited ${exit.how}${lastCall ? '' : ', before it had made a call'}.${lastWords(lastOutput)}`;
  const { status, isBodyCutOff } = lastCall?.answer ?? {};
  if (lastCall && (status !== 200 || isBodyCutOff)) {
    const cause =
      'Its last call did not end in a plain 200, and it probably threw on that. Every answer needs a plan, and so does none.';
    return { finding, cause, mail: lastCall.mail };
  }
  if (exit.how !== 'with code 0') return { finding };
  return {
    finding,
    cause: 'It came to its end. A worker goes on polling, even when the lanes are empty.',
  };
}

export const keepsRunning: Rule = {
  text: 'The worker runs in the foreground until it is told to stop.',
  lesson: LESSONS.contract,
  judge: unwantedExit,
};

export const limitsOutput = defineRule({ megabytes: 20 }, ({ megabytes }) => ({
  text: `A process prints at most ${megabytes} MB.`,
  lesson: LESSONS.contract,
  judge({ processes }) {
    const loud = processes.find(({ outputChars }) => outputChars > megabytes * 1e6);
    return loud && { finding: `${loud.name} printed over ${megabytes} MB.` };
  },
}));

export const limitsCalls = defineRule({ calls: 50_000 }, ({ calls }) => ({
  text: `The provider gets at most ${formatCount(calls)} calls.`,
  lesson: LESSONS.contract,
  judge({ mails }) {
    if (sum(mails, (mail) => mail.calls.length) <= calls) return undefined;
    const mail = greatest(mails, (each) => each.calls.length);
    return { finding: `The provider got over ${formatCount(calls)} calls.`, mail };
  },
}));

export const postsTheMail: Rule = {
  text: 'Each call posts one mail’s JSON to PROVIDER_URL.',
  lesson: LESSONS.contract,
  judge({ strangeRequest, mails }) {
    // A worker may pass an unreadable record on as it is, and let the 400 tell it so.
    if (strangeRequest === null || mails.some(({ flaw }) => flaw)) return undefined;
    return {
      finding: `The provider got ${strangeRequest}.`,
      cause:
        'POST the record’s value, with its id, kind and to unchanged, to PROVIDER_URL exactly as it is given.',
    };
  },
};

export const usesThePrefix: Rule = {
  text: 'Every group id begins with GROUP_PREFIX.',
  lesson: LESSONS.contract,
  judge({ groupIds, groupPrefix }) {
    const other = groupIds.find((groupId) => !groupId.startsWith(groupPrefix));
    if (other === undefined) return undefined;
    return {
      finding: `The group ${JSON.stringify(other)} reads the lanes, but GROUP_PREFIX is "${groupPrefix}".`,
      cause: 'Build the group id from the variable, such as GROUP_PREFIX + "-urgent".',
    };
  },
};

function whyStillRunning(history: History, index: number, dueAtMs: number): string {
  if (callsBy(history, index).some(({ atMs }) => atMs > dueAtMs))
    return 'It goes on sending, so the signal does not reach its loops.';
  const nextStartMs = history.processes[index + 1]?.startedAtMs ?? Infinity;
  return history.members.some(({ seenAtMs }) => seenAtMs < nextStartMs)
    ? 'It has stopped sending and has not left its group, so it hangs before or while it closes a consumer. In franz-go with BlockRebalanceOnPoll, Close waits for AllowRebalance: use CloseAllowingRebalance.'
    : 'It has left its groups, so something else keeps it alive: a thread, a timer or an open client.';
}

export const stopsWhenTold = defineRule(
  { stopMs: 15_000, answerMs: 1_500 },
  ({ stopMs, answerMs }) => ({
    text: `The worker exits within ${seconds(stopMs)} of SIGTERM.`,
    lesson: LESSONS.stopping,
    clocksMs: { 'Exit after SIGTERM within': stopMs },
    judge(history) {
      const index = history.processes.findIndex(({ toldToStopAtMs }) => toldToStopAtMs !== null);
      const { name, exit, toldToStopAtMs }: Partial<WorkerProcess> = history.processes[index] ?? {};
      const answeredAtMs = (toldToStopAtMs ?? Infinity) + answerMs;
      if (exit || history.nowMs - answeredAtMs < stopMs) return undefined;
      return {
        finding: `${name} still runs ${seconds(stopMs)} after its open call was answered.`,
        cause: whyStillRunning(history, index, answeredAtMs + 2 * SEEING_MS),
        mail: callsBy(history, index).findLast(({ mail }) => isSettled(mail))?.mail,
      };
    },
    shown({ processes: [first] }) {
      const tookMs = (first?.exit?.atMs ?? NaN) - (first?.toldToStopAtMs ?? NaN);
      return `${first?.name} exited ${(tookMs / 1_000).toFixed(1)} s after SIGTERM.`;
    },
  }),
);
