import { least, range } from 'd3-array';
import { sendsTogether } from '../../../check/rules/order';
import { holdWhen } from '../../mail/policies';
import { spread } from '../mail-writer';
import type { CheckedCall } from '../recording-provider';
import { killDuring, restart, untilCommittedOrDue, type Script } from '../steps';

const RECIPIENT_COUNT = 16;
const MAILS_EACH = 4;

export const keepTheOrder: Script = async (check) => {
  const recipients = spread('bulk', RECIPIENT_COUNT, 'in-order').map((plan) => ({
    ...plan,
    to: check.mail.recipientIn(plan.partition),
  }));
  let victim: CheckedCall | undefined;
  const hold = holdWhen<CheckedCall>(({ mail }) => !victim || mail === victim.mail);

  await check.under([hold.policy], async () => {
    check.step(
      `Queueing ${MAILS_EACH} bulk mails for each of ${RECIPIENT_COUNT} recipients, and holding every call`,
    );
    await check.mail.write(range(MAILS_EACH).flatMap(() => recipients));
    victim = await check.until(() => {
      const openCount = new Set(hold.calls().map(({ mail }) => mail.to)).size;
      return (
        openCount >= sendsTogether.limits.calls && least(hold.calls(), ({ mail }) => mail.offset)
      );
    });
    check.step(`Holding the call for ${victim.mail.id}, and answering the rest`);
    hold.release(hold.calls().filter((call) => call !== victim));
    await untilCommittedOrDue(check, hold, victim);
    await killDuring(check, hold);
  });
  await restart(check);
};
