import { max } from 'd3-array';
import { plural } from '../../../lab/format';
import type { Kind } from '../../../lab/kind';
import type { Check } from '../check';
import { Hold } from '../hold';
import { startAlone } from '../lifecycle';
import { isSettled, spread } from '../mailroom';
import { acceptAtOnce } from '../provider-desk';
import { HOLD_MS, untilSettled, untilWhole, whileMailFlows } from '../waits';
import { sentAhead } from './overtaking';
import { FIRST_COPY, type Script } from './script';

const BACKLOG_SIZE = 200;
const LATE_COUNT = 4;
const MAX_AHEAD = 60;
const ANSWER_EVERY_MS = 100;
/** The late mail comes once this many are sent, when the worker has fetched its backlog. */
const HEAD_START = 3;

const CAUSES: Record<Kind, string> = {
  urgent:
    'The urgent mail waits in the worker, behind bulk mail that was fetched first. Two topics are not yet two lanes: give each its own consumer, in its own group, and run both at once.',
  bulk: 'The worker takes urgent mail for as long as there is any, so a flood of it starves bulk. Give each lane its own consumer, or a fixed share of the turns.',
};

async function overtake(check: Check, flooded: Kind, late: Kind): Promise<string> {
  const { timeline, mailroom, desk } = check;
  const hold = new Hold();
  // Holding every call would wrongly fail a worker that has one thread and takes turns.
  desk.policy = (call) => (call.mail.kind === flooded ? hold.keep(call) : 200);
  const answering = setInterval(() => {
    const isDue = (atMs: number): boolean => timeline.elapsedMs - atMs > HOLD_MS;
    hold.release(hold.calls.filter(({ atMs }, index) => index === 0 || isDue(atMs)));
  }, ANSWER_EVERY_MS);

  try {
    timeline.step(`Queueing ${BACKLOG_SIZE} ${flooded} mails. The provider takes ten a second`);
    const backlog = await mailroom.write(spread(flooded, BACKLOG_SIZE));
    await whileMailFlows(check, () => backlog.filter(isSettled).length >= HEAD_START);
    timeline.step(`Adding ${LATE_COUNT} ${late} mails`);
    const lateMails = await mailroom.write(spread(late, LATE_COUNT));
    await whileMailFlows(check, () => {
      const mail = lateMails.find((each) => !isSettled(each));
      const aheadCount = mail ? sentAhead(mail, backlog) : 0;
      if (aheadCount <= MAX_AHEAD) return !mail;
      throw check.broken({
        rule: late === 'urgent' ? 'urgent-passes' : 'bulk-passes',
        finding: `${aheadCount} ${flooded} mails were sent while one ${late} mail waited.`,
        cause: CAUSES[late],
        mail,
        ending: `${aheadCount} ${flooded} mails have been sent since, and it still waits.`,
      });
    });
    const mostAhead = max(lateMails, (mail) => sentAhead(mail, backlog));
    const ahead = mostAhead
      ? `At most ${plural(mostAhead, `${flooded} mail`)}`
      : `No ${flooded} mail`;
    return `${ahead} went ahead of ${late} mail.`;
  } finally {
    clearInterval(answering);
    desk.policy = acceptAtOnce;
    hold.release();
  }
}

export const freeTheReset: Script = {
  async run(check) {
    await startAlone(check, FIRST_COPY);
    const underBulk = await overtake(check, 'bulk', 'urgent');
    await untilSettled(check);
    const underUrgent = await overtake(check, 'urgent', 'bulk');
    return [underBulk, underUrgent, await untilWhole(check)];
  },
};
