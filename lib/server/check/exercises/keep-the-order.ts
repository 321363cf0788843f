import { least, range } from 'd3-array';
import { plural } from '../../../lab/format';
import type { Check } from '../check';
import { lost, type Breach } from '../contract-rules';
import { Hold } from '../hold';
import { crashAndRestart, startAlone } from '../lifecycle';
import { isSettled, spread, type CheckedMail } from '../mailroom';
import type { Call, Policy } from '../provider-desk';
import { HOLD_MS, untilWhole, whileMailFlows } from '../waits';
import { FIRST_COPY, type Script } from './script';

const RECIPIENT_COUNT = 16;
const MAILS_EACH = 4;
/** One more than the partitions, so that a sender for each partition is not enough. */
const OPEN_AT_ONCE = 3;

function outOfOrder(
  { mail, atMs }: Call,
  mails: CheckedMail[],
  isAfterCrash: boolean,
): Breach | null {
  const previous = mails.slice(0, mails.indexOf(mail)).findLast(({ to }) => to === mail.to);
  if (!mails.includes(mail) || !previous || previous.sentAtMs !== null) return null;
  // After the restart, a mail that was committed too early is skipped, and that is the fault.
  if (isAfterCrash && previous.committedAtMs !== null) {
    const cutOff = mails.find(
      (each) => !isSettled(each) && each.committedAtMs !== null && each.calls.length > 0,
    );
    return lost(cutOff ?? previous);
  }
  return {
    rule: 'keeps-order',
    finding: `${mail.id} was posted before ${previous.id}, for the same recipient, had been accepted.`,
    cause:
      'Any free sender takes the next mail. Keep one call open for each recipient at most: queue by the record’s key, and send the queues side by side.',
    mail: previous,
    moments: [{ atMs, text: `${mail.id}, the same recipient’s next mail, is posted.` }],
  };
}

async function untilSeveralAreOpen(check: Check, hold: Hold): Promise<void> {
  const first = await whileMailFlows(check, () => hold.calls[0]);
  await check.until(() => {
    const openCount = new Set(hold.calls.map(({ mail }) => mail.to)).size;
    if (openCount >= OPEN_AT_ONCE) return true;
    if (check.timeline.elapsedMs - first.atMs < HOLD_MS) return false;
    throw check.broken({
      rule: 'sends-together',
      finding: `With ${RECIPIENT_COUNT} recipients waiting, the worker had only ${plural(openCount, 'call')} open.`,
      cause:
        'It waits for each answer before the next mail of a partition, so a slow provider sets its speed. Take a batch, group it by key, and send the groups side by side.',
      mail: first.mail,
      ending: 'The other recipients of its partition still wait for it.',
    });
  });
}

export const keepTheOrder: Script = {
  async run(check) {
    const { timeline, mailroom, desk } = check;
    const copy = await startAlone(check, FIRST_COPY);
    const recipients = spread('bulk', RECIPIENT_COUNT).map((plan) => ({
      ...plan,
      to: mailroom.recipientIn(plan.partition),
    }));
    const hold = new Hold();
    const { mails, stored } = mailroom.open(range(MAILS_EACH).flatMap(() => recipients));
    const holding = (isHeld: (call: Call) => boolean): Policy => {
      return (call) => {
        check.fail(outOfOrder(call, mails, copy.wasKilled));
        return isHeld(call) ? hold.keep(call) : 200;
      };
    };

    desk.policy = holding(() => true);
    timeline.step(
      `Queueing ${MAILS_EACH} bulk mails for each of ${RECIPIENT_COUNT} recipients, and holding every call`,
    );
    await stored;
    await untilSeveralAreOpen(check, hold);

    const early = least(hold.calls, ({ mail }) => mail.offset);
    if (!early) throw new Error('No call is held.');
    timeline.step(`Holding the call for ${early.mail.id}, and answering the rest`);
    desk.policy = holding(({ mail }) => mail === early.mail);
    hold.release(hold.calls.filter((call) => call !== early));
    await hold.untilCommittedOrDue(check, early);
    await crashAndRestart(check, copy, () => {
      desk.policy = holding(() => false);
      hold.release();
    });
    return [
      'Several recipients were served at once, each in order, across a crash.',
      await untilWhole(check),
    ];
  },
};
