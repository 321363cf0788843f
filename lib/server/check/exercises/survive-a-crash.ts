import { KINDS } from '../../../lab/kind';
import type { Check } from '../check';
import type { Copy } from '../copy';
import { Hold } from '../hold';
import { crashAndRestart, startAlone } from '../lifecycle';
import type { NewMail } from '../mailroom';
import { acceptAtOnce } from '../provider-desk';
import { untilSettled, untilWhole, whileMailFlows } from '../waits';
import { FIRST_COPY, type Script } from './script';

/** Time for the other lane's call to arrive too. A worker with one thread never makes it. */
const BOTH_LANES_MS = 500;

/** Each recipient gets two mails, so that a key made of the recipient loses one. */
function mailFor(check: Check): NewMail[] {
  return KINDS.flatMap((kind) => {
    const recipients = [0, 0, 1].map((partition) => ({
      kind,
      partition,
      to: check.mailroom.recipientIn(partition),
    }));
    return [...recipients, ...recipients];
  });
}

async function crash(check: Check, copy: Copy, when: 'before' | 'after'): Promise<Copy> {
  const { timeline, mailroom, desk } = check;
  const hold = new Hold();
  const { mails, stored } = mailroom.open(mailFor(check));
  const victims = KINDS.map((kind) => mails.filter((mail) => mail.kind === kind)[1]);
  desk.policy = (call) => {
    if (!victims.includes(call.mail)) return 200;
    if (when === 'after') desk.accept(call);
    return hold.keep(call);
  };
  await stored;
  const first = await whileMailFlows(check, () => hold.calls[0]);

  if (when === 'before') {
    timeline.step(`Holding the call for ${first.mail.id}, without accepting it`);
    // A kill at once would wrongly pass a worker whose commits run ahead on a timer.
    await hold.untilCommittedOrDue(check, first);
  } else {
    timeline.step(`Accepting ${first.mail.id}, without answering`);
    await check.until(
      () => hold.calls.length >= victims.length || timeline.elapsedMs - first.atMs > BOTH_LANES_MS,
    );
  }
  const next = await crashAndRestart(check, copy, () => {
    desk.policy = acceptAtOnce;
    hold.release();
  });
  await untilSettled(check);
  return next;
}

export const surviveACrash: Script = {
  async run(check) {
    const restarted = await crash(check, await startAlone(check, FIRST_COPY), 'before');
    await crash(check, restarted, 'after');
    return ['The worker was killed twice in the middle of a call.', await untilWhole(check)];
  },
};
