import { isSettled } from '../../../check/history';
import type { Kind } from '../../../lab/kind';
import { holdWhen } from '../../mail/policies';
import type { Check } from '../check';
import { spread } from '../mail-writer';
import type { CheckedCall } from '../recording-provider';
import { HOLD_MS, untilSettled, type Script } from '../steps';

const BACKLOG_SIZE = 200;
const LATE_COUNT = 4;
const ANSWER_EVERY_MS = 100;
/** The late mail comes once this many are sent, when the worker has fetched its backlog. */
const HEAD_START = 3;

async function overtake(check: Check, flooded: Kind, late: Kind): Promise<void> {
  // Holding every call would wrongly fail a worker that has one thread and takes turns.
  const hold = holdWhen<CheckedCall>(({ mail }) => mail.kind === flooded);
  const answering = setInterval(() => {
    const isDue = ({ record }: CheckedCall): boolean => check.history.nowMs - record.atMs > HOLD_MS;
    hold.release(hold.calls().filter((call, index) => index === 0 || isDue(call)));
  }, ANSWER_EVERY_MS);

  await check
    .under([hold.policy], async () => {
      check.step(`Queueing ${BACKLOG_SIZE} ${flooded} mails. The provider takes ten a second`);
      const backlog = await check.mail.write(spread(flooded, BACKLOG_SIZE, 'backlog'));
      await check.until(() => backlog.filter(isSettled).length >= HEAD_START);
      check.step(`Adding ${LATE_COUNT} ${late} mails`);
      await untilSettled(check, await check.mail.write(spread(late, LATE_COUNT, 'late')));
    })
    .finally(() => clearInterval(answering));
  check.step('They are through. The provider takes the rest at full speed, to save you the wait');
  hold.release();
  await untilSettled(check);
}

export const freeTheReset: Script = async (check) => {
  await overtake(check, 'bulk', 'urgent');
  await overtake(check, 'urgent', 'bulk');
};
