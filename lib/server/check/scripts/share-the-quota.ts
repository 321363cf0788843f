import type { Mail } from '../../../check/history';
import { quota } from '../../mail/policies';
import { spread } from '../mail-writer';
import { joinSecondCopy, untilSettled, withTrickle, type Script } from '../steps';

/** The provider is a little looser than its quota, so that a late timer in an exact worker costs it nothing. */
const SLACK = 0.1;
const BACKLOG_SIZE = 600;
const URGENT_COUNT = 30;
const URGENT_GAP_MS = 500;

export const shareTheQuota: Script = async (check) => {
  const { quotaPerSecond } = check.history.settings;
  await withTrickle(check, { gapMs: 300, role: 'canary' }, () => joinSecondCopy(check));
  await untilSettled(check);
  await check.under(
    [quota(Math.round(quotaPerSecond * (1 + SLACK)), 1_000 * (1 - SLACK))],
    async () => {
      check.step(`Queueing ${BACKLOG_SIZE} bulk mails. The quota is ${quotaPerSecond} a second`);
      await check.mail.write(spread('bulk', BACKLOG_SIZE, 'backlog'));
      await check.pause(1_000);
      check.step(`Adding ${URGENT_COUNT} urgent mails, two a second`);
      const urgent: Mail[] = [];
      for (const plan of spread('urgent', URGENT_COUNT, 'late')) {
        await check.pause(URGENT_GAP_MS);
        urgent.push(...(await check.mail.write([plan])));
      }
      await untilSettled(check, urgent);
    },
  );
};
