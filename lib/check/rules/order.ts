import { least } from 'd3-array';
import { plural } from '../../lab/format';
import { isLeftBehind, withRole } from '../history';
import { defineRule, LESSONS, seconds, type Rule } from '../rule';

// One more call than there are partitions is asked for, so that a sender for each partition is not enough.
export const sendsTogether = defineRule({ calls: 3, withinMs: 6_500 }, ({ calls, withinMs }) => ({
  text: `Calls for ${calls} recipients are open at once, within ${seconds(withinMs)} of the first.`,
  lesson: LESSONS.order,
  clocksMs: { [`After the first call, have ${calls} open within`]: withinMs },
  judge(history) {
    const mails = withRole(history, 'in-order');
    // The exercise answers no call until enough are open.
    const called = mails.filter((mail) => mail.calls.length > 0);
    const openCount = new Set(called.map(({ to }) => to)).size;
    const mail = least(called, (each) => each.calls[0]?.atMs);
    if (openCount >= calls || history.nowMs - (mail?.calls[0]?.atMs ?? Infinity) < withinMs)
      return undefined;
    return {
      finding: `With ${new Set(mails.map(({ to }) => to)).size} recipients waiting, the worker had only ${plural(openCount, 'call')} open.`,
      cause:
        'It waits for each answer before the next mail of a partition, so a slow provider sets its speed. Take a batch, group it by key, and send the groups side by side.',
      mail,
      ending: 'The other recipients of its partition still wait for it.',
    };
  },
}));

export const keepsOrder: Rule = {
  text: 'No call is made before the recipient’s previous mail has been accepted.',
  lesson: LESSONS.order,
  judge(history) {
    const mails = withRole(history, 'in-order');
    for (const [
      index,
      {
        id,
        to,
        calls: [call],
      },
    ] of mails.entries()) {
      const previous = mails.slice(0, index).findLast((other) => other.to === to);
      if (!call || !previous || (previous.sentAtMs ?? Infinity) <= call.atMs) continue;
      // After a restart, a mail that was committed too early is skipped, and its loss is the fault.
      if (call.processIndex > 0 && isLeftBehind(previous)) continue;
      return {
        finding: `${id} was posted before ${previous.id}, for the same recipient, had been accepted.`,
        cause:
          'Any free sender takes the next mail. Keep one call open for each recipient at most: queue by the record’s key, and send the queues side by side.',
        mail: previous,
        moments: [{ atMs: call.atMs, text: `${id}, the same recipient’s next mail, is posted.` }],
      };
    }
    return undefined;
  },
  shown: () => 'Several recipients were served at once, each in order.',
};
